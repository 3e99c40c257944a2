// The user's work in each scene: the one on screen, and those that they have turned away from.
#pragma once

#include <list>

#include "lab/autosave.h"
#include "lab/reduction.h"
#include "simulations/catalog.h"

namespace spindrift {

// The preset or file that settings came from, and how they were then.
struct Source {
  std::string name;
  Settings settings;
  bool saved = true;  // False for a scene that was recovered, and has no file of the user's.

  bool operator==(const Source&) const = default;
};

struct Document {
  static Document of(const Preset& preset);

  // Whether it holds work that no file does. Looking around a preset is not work.
  [[nodiscard]] bool is_unsaved() const;
  bool operator==(const Document&) const = default;

  Source source;
  Settings settings;
  Reduction reduction{};
};

class Workspace {
 public:
  // `current` gives way to a document of the scene `next`. Returns the unsaved one that this
  // replaces, if any.
  std::optional<Document> leave(Document current, const Schema& next);
  // What to show of a scene: the document that was left there, or else its showcase. Noise that
  // the user has built comes along from one scene of noise to the next.
  Document turn_to(const SimulationType& type, Document current);

  // Among those that are not on screen.
  [[nodiscard]] std::vector<const Document*> unsaved() const;
  // Leaves their autosaves for the next start to find.
  void keep_autosaves();

 private:
  struct Parked {
    explicit Parked(Document left);
    void save();

    Document document;
    std::optional<Autosave> autosave;
  };

  std::optional<Document> take(const Schema& schema);

  std::list<Parked> parked_;  // At most one of each scene, the latest first.
};

}  // namespace spindrift
