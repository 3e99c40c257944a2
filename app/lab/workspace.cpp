#include "lab/workspace.h"

#include <algorithm>
#include <utility>

#include "core/format.h"
#include "simulations/noise/noise_stack.h"

namespace spindrift {
namespace {

bool is_noise(const Document& document) { return NoiseStack::is_in(document.settings.schema()); }

Settings with_noise_of(const Settings& from, const Settings& onto) {
  return onto.with(from.as<NoiseStack>());
}

// Neither the place that it has flown to nor a kernel makes noise another.
bool has_same_noise(const Settings& a, const Settings& b) {
  auto stack = a.as<NoiseStack>();
  const auto other = b.as<NoiseStack>();
  stack.start = other.start;
  stack.kernel = other.kernel;
  return b.with(stack) == b;
}

bool has_own_noise(const Document& document) {
  const Preset* preset = find_preset(document.source.name);
  return preset == nullptr || !has_same_noise(document.settings, preset->settings);
}

// `from` hands over its noise, and with it the need to save that.
void carry_noise(Document& from, Document& onto) {
  onto.settings = with_noise_of(from.settings, onto.settings);
  onto.source.settings = with_noise_of(from.source.settings, onto.source.settings);
  onto.source.saved = std::exchange(from.source.saved, true);
  from.source.settings = with_noise_of(from.settings, from.source.settings);
  if (find_preset(onto.source.name) == nullptr) return;
  onto.source.name =
      formatted("{}-{}.toml", Path(from.source.name).stem().string(), onto.settings.schema().scene);
}

}  // namespace

Document Document::of(const Preset& preset) {
  return {{preset.name, preset.settings}, preset.settings, Reduction::smallest()};
}

bool Document::is_unsaved() const {
  if (!source.saved || settings.kernel().values != source.settings.kernel().values) return true;
  const bool preset = find_preset(source.name) != nullptr;
  return std::ranges::any_of(changes(source.settings, settings), [&](std::string_view change) {
    return !change.starts_with("kernel") && !change.starts_with("mouse.") &&
           !(preset && change.starts_with("camera."));
  });
}

Workspace::Parked::Parked(Document left) : document(std::move(left)) { save(); }

void Workspace::Parked::save() {
  autosave.reset();
  if (!document.is_unsaved()) return;
  std::ignore = autosave.emplace(document.settings.schema().scene).save(document.settings);
}

std::optional<Document> Workspace::take(const Schema& schema) {
  const auto found = std::ranges::find(
      parked_, &schema, [](const Parked& each) { return &each.document.settings.schema(); });
  if (found == parked_.end()) return std::nullopt;
  Document document = std::move(found->document);
  parked_.erase(found);
  return document;
}

std::optional<Document> Workspace::leave(Document current, const Schema& next) {
  const bool same_scene = &current.settings.schema() == &next;
  take(current.settings.schema());
  std::optional<Document> replaced = same_scene ? current : take(next);
  if (!same_scene) parked_.emplace_front(std::move(current));
  return replaced && replaced->is_unsaved() ? replaced : std::nullopt;
}

Document Workspace::turn_to(const SimulationType& type, Document current) {
  take(current.settings.schema());
  parked_.emplace_front(std::move(current));
  const auto latest = std::ranges::find_if(parked_, is_noise, &Parked::document);
  const bool carries = NoiseStack::is_in(type.schema) && latest != parked_.end() &&
                       &latest->document.settings.schema() != &type.schema &&
                       has_own_noise(latest->document);
  Document next = take(type.schema).value_or(Document::of(*find_preset(type.showcase)));
  // Noise that was left there unsaved is not overwritten.
  if (carries && next.source.saved && has_same_noise(next.settings, next.source.settings)) {
    carry_noise(latest->document, next);
    latest->save();
  }
  return next;
}

std::vector<const Document*> Workspace::unsaved() const {
  std::vector<const Document*> found;
  for (const Parked& each : parked_) {
    if (each.autosave) found.push_back(&each.document);
  }
  return found;
}

void Workspace::keep_autosaves() {
  for (Parked& each : parked_) {
    if (each.autosave) each.autosave->keep();
  }
}

}  // namespace spindrift
