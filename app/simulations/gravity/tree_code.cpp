#include "simulations/gravity/tree_code.h"

#include <cmath>

#include "compute/copy.h"
#include "core/error.h"
#include "declared/gravity/add_rows.h"
#include "declared/gravity/bounds.h"
#include "declared/gravity/build.h"
#include "declared/gravity/direct.h"
#include "declared/gravity/far_field.h"
#include "declared/gravity/keys.h"
#include "declared/gravity/move.h"
#include "declared/gravity/near_field.h"
#include "declared/gravity/rank.h"
#include "declared/gravity/reorder.h"
#include "declared/gravity/survey.h"

namespace spindrift {
namespace {

namespace gravity = kernels::gravity;

constexpr std::size_t record_bytes = sizeof(glm::vec4);
constexpr std::size_t least_list_bytes = LEAST_LIST_WORDS * sizeof(uint);
constexpr std::size_t expansion_bytes = EXPANSION_RECORDS * record_bytes;
constexpr uint groups_a_batch = 1 << 19;
constexpr uint checked_bodies = 32;
constexpr uint check_rows = 64;  // The most, and the runs in each.
constexpr std::size_t survey_bytes = sizeof(float) * SURVEYED * (SURVEY_OF_PULLS + 1);

// No softening at all would divide by zero where bodies coincide.
float softening_squared(const TreeCode::Forces& forces) {
  return static_cast<float>(std::max(forces.softening * forces.softening, 1e-20));
}

bool is_fine(const TreeCode::Forces& forces) { return forces.accuracy < 0.009; }

// Enough for nearly every group of a Plummer sphere.
uint list_words_for(const TreeCode::Forces& forces) {
  if (!is_fine(forces)) return LEAST_LIST_WORDS;
  return static_cast<uint>(std::ceil(1280 * std::pow(0.001 / forces.accuracy, 0.45) / 128)) * 128;
}

Tree tree_over(uint bodies) {
  Tree tree{bodies, (bodies + 11) / 12, 1, 0};
  while (std::uint64_t{1} << 2 * tree.top < bodies) ++tree.top;
  return tree;
}

// Among the positions.
uint level_start(const Tree& tree, uint level) {
  return level == 0 ? 0 : tree.bodies + LEVEL_START(tree.twelfth, level);
}

uint nodes_on(uint level, uint bodies) { return ((bodies - 1) >> 2 * level) + 1; }

std::size_t nodes_over(uint bodies) {
  const Tree tree = tree_over(bodies);
  return level_start(tree, tree.top + 1) - bodies;
}

uint batch_of(uint bodies) { return std::min(bodies / GROUP_BODIES, groups_a_batch); }

// Too few would leave most of a GPU idle while they walked.
uint clusters_of(uint bodies) {
  return bodies > 2 << 20 ? (bodies / GROUP_BODIES - 1) / CLUSTER_GROUPS + 1 : 0;
}

std::unique_ptr<Buffer> zeros(Backend& backend, std::size_t bytes) {
  std::unique_ptr<Buffer> buffer = backend.allocate(bytes);
  backend.clear(*buffer);
  return buffer;
}

}  // namespace

float TreeCode::limited(double time) {
  return static_cast<float>(std::min<double>(time, FARTHEST));
}

uint TreeCode::padded(std::int64_t count) {
  return static_cast<uint>((count + GROUP_BODIES - 1) / GROUP_BODIES * GROUP_BODIES);
}

std::size_t TreeCode::bytes_for(std::int64_t count) {
  const uint bodies = padded(count);
  constexpr std::size_t sorting = 2 * (sizeof(std::uint64_t) + sizeof(uint)) + 2;
  return bodies * (5 * record_bytes + sorting + sizeof(float)) +
         nodes_over(bodies) * 4 * record_bytes +
         (batch_of(bodies) + clusters_of(bodies)) * (least_list_bytes + expansion_bytes);
}

std::vector<KernelId> TreeCode::kernels() {
  std::vector<KernelId> ids{gravity::move(),   gravity::survey(),  gravity::rank(),
                            gravity::keys(),   gravity::reorder(), gravity::build(),
                            gravity::bounds(), gravity::add_rows()};
  for (const bool on : {false, true}) {
    ids.insert(
        ids.end(),
        {gravity::direct({.checks = on}), gravity::far_field({.clusters = false, .fine = on}),
         gravity::far_field({.clusters = true, .fine = on}), gravity::near_field({.fine = on})});
  }
  return ids;
}

TreeCode::TreeCode(Backend& backend, std::int64_t count)
    : backend_(&backend),
      size_(padded(count)),
      primitives_(backend.make_primitives()),
      records_{zeros(backend, (size_ + nodes_over(size_)) * record_bytes),
               zeros(backend, size_ * record_bytes), zeros(backend, size_ * record_bytes)},
      keys_(backend.allocate(size_ * sizeof(std::uint64_t))) {
  if (size_ <= most_summed) return;
  next_positions_ = zeros(backend, records_.positions->bytes());
  next_velocities_ = backend.allocate(size_ * record_bytes);
  order_ = backend.allocate(size_ * sizeof(uint));
  survey_ = backend.allocate(survey_bytes);
  sorted_survey_ = zeros(backend, survey_bytes);
  shapes_ = zeros(backend, nodes_over(size_) * 2 * record_bytes);
  strengths_ = backend.allocate(size_ * sizeof(float));
  bounds_ = backend.allocate(size_ / GROUP_BODIES * 2 * record_bytes);
  // Some OpenGL drivers bind only 128 MiB.
  lists_ = zeros(backend, std::min(batch_of(size_), groups_a_batch / 8) * least_list_bytes);
  expansions_ = backend.allocate((clusters_of(size_) + batch_of(size_)) * expansion_bytes);
  row_sums_ = backend.allocate(record_bytes * checked_bodies * check_rows);
  run_sums_ = backend.allocate(row_sums_->bytes() * check_rows);
  unfinished_ = zeros(backend, sizeof(uint));
}

TreeCode::Level TreeCode::level_below_root(uint depth) const {
  if (size_ <= most_summed) return {};
  const Tree tree = tree_over(size_);
  const uint level = tree.top - std::min(depth, tree.top - 1);
  return {level_start(tree, level) - size_, nodes_on(level, size_), shapes_.get()};
}

void TreeCode::copy_from(const TreeCode& other) {
  for (const auto member : {&Records::positions, &Records::velocities, &Records::accelerations})
    copy_between(*other.backend_, *(other.records_.*member), *backend_, *(records_.*member));
  control_ = other.control_;
  checks_ = other.checks_;
  if (shapes_) copy_between(*other.backend_, *other.shapes_, *backend_, *shapes_);
}

void TreeCode::move(double kick, double drift) {
  const TimedStage stage(*backend_, "leapfrog");
  for_each_part(size_, [&](uint first, Extent part) {
    backend_->launch(gravity::move(), part, {first, limited(kick), limited(drift)},
                     {.positions = *records_.positions,
                      .velocities = *records_.velocities,
                      .accelerations = *records_.accelerations});
  });
}

void TreeCode::update_forces(const Forces& forces) {
  if (size_ <= most_summed) return sum_directly(forces);
  walk_new_tree(forces, 0);
  using enum ErrorControl::Verdict;
  for (auto verdict = check(forces); verdict != sound; verdict = check(forces)) {
    if (verdict == changed) walk(forces);
  }
}

// Each pass gives the next its accelerations. The first goes by the nodes' sizes alone.
void TreeCode::find_forces(const Forces& forces) {
  if (size_ <= most_summed) return sum_directly(forces);
  control_ = ErrorControl(std::max(forces.accuracy, 0.03));
  walk_new_tree(forces, 1e18F);
  walk_new_tree(forces, 0);
  control_ = ErrorControl(forces.accuracy);
  update_forces(forces);
}

void TreeCode::walk_new_tree(const Forces& forces, float least_strength) {
  sort(least_strength);
  build();
  walk(forces);
}

void TreeCode::sum_directly(const Forces& forces) {
  const TimedStage stage(*backend_, "direct sum");
  backend_->launch(gravity::direct({.checks = false}), {size_},
                   {size_, size_, size_, 1, 0, softening_squared(forces)},
                   {.positions = *records_.positions, .sums = *records_.accelerations});
}

void TreeCode::sort(float least_strength) {
  const TimedStage stage(*backend_, "sort");
  backend_->launch(gravity::survey(), {SURVEYED}, {size_ / SURVEYED},
                   {.positions = *records_.positions,
                    .accelerations = *records_.accelerations,
                    .values = *survey_});
  backend_->launch(gravity::rank(), {SURVEYED, SURVEY_OF_PULLS + 1}, {SURVEYED},
                   {.values = *survey_, .fours = *survey_, .sorted = *sorted_survey_});
  for_each_part(size_, [&](uint first, Extent part) {
    backend_->launch(gravity::keys(), part, {first},
                     {.positions = *records_.positions,
                      .survey = *sorted_survey_,
                      .keys = *keys_,
                      .order = *order_});
  });
  primitives_->sort({*keys_, *order_, size_, sizeof(std::uint64_t)}, 63);
  for_each_part(size_, [&](uint first, Extent part) {
    backend_->launch(gravity::reorder(), part, {first, least_strength},
                     {.order = *order_,
                      .survey = *sorted_survey_,
                      .positions = *records_.positions,
                      .velocities = *records_.velocities,
                      .accelerations = *records_.accelerations,
                      .sorted_positions = *next_positions_,
                      .sorted_velocities = *next_velocities_,
                      .strengths = *strengths_});
  });
  std::swap(records_.positions, next_positions_);
  std::swap(records_.velocities, next_velocities_);
}

void TreeCode::build() {
  const TimedStage stage(*backend_, "tree");
  const Tree tree = tree_over(size_);
  for (uint level = 1; level <= tree.top; ++level) {
    const uint down = std::min(level, 2U);
    for_each_part(nodes_on(level, size_), [&](uint first, Extent part) {
      backend_->launch(gravity::build(), part,
                       {.bodies = size_,
                        .first = first,
                        .start = level_start(tree, level),
                        .children = level_start(tree, level - 1),
                        .descendants = level_start(tree, level - down),
                        .descendants_each = 1U << 2 * down},
                       {.positions = *records_.positions, .shapes = *shapes_});
    });
  }
}

// Longer lists take more memory if there is any, and otherwise go in smaller batches.
uint TreeCode::make_room_for_lists(uint words) {
  const std::size_t each = words * sizeof(uint);
  // A desktop's watchdog ends a launch that takes seconds, and long lists take long.
  const uint most_groups =
      words > LEAST_LIST_WORDS ? groups_a_batch / 2 * LEAST_LIST_WORDS / words : groups_a_batch;
  const uint groups = std::min(batch_of(size_), most_groups);
  try {
    if (std::exchange(list_words_, words) != words && groups * each > lists_->bytes())
      lists_ = zeros(*backend_, groups * each);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
  }
  return static_cast<uint>(std::min<std::size_t>(groups, lists_->bytes() / each));
}

void TreeCode::walk(const Forces& forces) {
  WalkArgs args{};
  args.tree = tree_over(size_);
  args.tree.softening_squared = softening_squared(forces);
  args.clusters = clusters_of(size_);
  args.tolerance = static_cast<float>(control_.tolerance());
  args.list_words = list_words_for(forces);
  const uint batch = make_room_for_lists(args.list_words);
  Buffer* cluster_lists =
      args.clusters > 0
          ? &cluster_lists_.at_least(*backend_, sizeof(uint) * args.clusters * args.list_words)
          : nullptr;
  const uint groups = size_ / GROUP_BODIES;
  const auto find_far_field = [&](bool clusters, uint targets, Buffer& lists) {
    backend_->launch(gravity::far_field({.clusters = clusters, .fine = is_fine(forces)}), {targets},
                     args,
                     {.positions = *records_.positions,
                      .shapes = *shapes_,
                      .bounds = *bounds_,
                      .cluster_lists = clusters ? nullptr : cluster_lists,
                      .lists = lists,
                      .expansions = *expansions_});
  };
  const TimedStage stage(*backend_, "far field");
  backend_->launch(
      gravity::bounds(), {groups}, {0},
      {.positions = *records_.positions, .strengths = *strengths_, .bounds = *bounds_});
  if (args.clusters > 0) find_far_field(true, args.clusters, *cluster_lists);
  for (; args.first_group < groups; args.first_group += batch) {
    args.groups = std::min(groups - args.first_group, batch);
    find_far_field(false, args.groups, *lists_);
    find_near_field(args, is_fine(forces));
  }
}

void TreeCode::find_near_field(WalkArgs args, bool fine) {
  const TimedStage stage(*backend_, "near field");
  // For a desktop's watchdog, and under the turns at which Mesa's software renderer ends a loop.
  args.turns = std::min((1U << 27) / args.groups, 30'000U);
  const uint bodies = args.groups * GROUP_BODIES;
  do {
    backend_->launch(gravity::near_field({.fine = fine}),
                     {std::min(bodies, BODIES_A_ROW), (bodies - 1) / BODIES_A_ROW + 1}, args,
                     {.positions = *records_.positions,
                      .shapes = *shapes_,
                      .strengths = *strengths_,
                      .lists = *lists_,
                      .expansions = *expansions_,
                      .accelerations = *records_.accelerations,
                      .paused = *next_velocities_,
                      .unfinished = *unfinished_});
    args.resumes = 1;
  } while (has_unfinished_walks());
}

bool TreeCode::has_unfinished_walks() {
  uint count = 0;
  backend_->read(*unfinished_, 0, std::as_writable_bytes(std::span(&count, 1)));
  if (count > 0) backend_->clear(*unfinished_);
  return count > 0;
}

// Each time it takes other bodies, from all along the curve. Short runs give a GPU enough items.
ErrorControl::Verdict TreeCode::check(const Forces& forces) {
  const TimedStage stage(*backend_, "error check");
  const uint stride = size_ / checked_bodies;
  const uint seed = ++checks_ * checked_bodies;
  const uint rows = std::min((size_ - 1) / (check_rows * 64) + 1, check_rows);
  const uint run = padded((size_ - 1) / (rows * check_rows) + 1);
  backend_->launch(gravity::direct({.checks = true}), {checked_bodies, rows * check_rows},
                   {size_, run, checked_bodies, stride, seed, softening_squared(forces)},
                   {.positions = *records_.positions,
                    .sums = *run_sums_,
                    .accelerations = records_.accelerations.get()});
  backend_->launch(gravity::add_rows(), {checked_bodies, rows}, {checked_bodies, check_rows},
                   {.rows = *run_sums_, .sums = *row_sums_});
  std::array<glm::vec4, std::size_t{check_rows} * checked_bodies> sums;
  backend_->read(*row_sums_, 0,
                 std::as_writable_bytes(std::span(sums).first(std::size_t{rows} * checked_bodies)));

  std::array<double, checked_bodies> errors{};
  for (std::size_t body = 0; body < checked_bodies; ++body) {
    glm::dvec4 sum(0);
    for (std::size_t row = 0; row < rows; ++row) sum += sums.at(row * checked_bodies + body);
    const double error = glm::length(glm::dvec3(sum));
    errors.at(body) = !std::isfinite(error) ? 1 : error > 0 ? error / std::max(sum.w, error) : 0;
  }
  return control_.add(errors);
}

}  // namespace spindrift
