// The file formats of an export. Each takes whole rows, top row first.
#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <memory>
#include <span>

#include "compute/backend.h"
#include "core/files.h"
#include "core/pixels.h"

namespace spindrift {

class RowWriter : NonMovable {
 public:
  virtual ~RowWriter() = default;

  // Four bytes a sample: floats, or normals as the kernel packs them.
  virtual void write(std::span<const std::byte> rows) = 0;
  virtual void finish() {}

  // How many samples an integer format has had to bring into [-1, 1].
  [[nodiscard]] std::uint64_t clamped() const { return clamped_; }

 protected:
  std::uint64_t clamped_ = 0;
};

// Which way a normal map's green points in the picture.
enum class Green { up, down };

// For floats of so many bytes.
std::string npy_header(std::span<const std::uint32_t> shape, std::size_t bytes = sizeof(float));

struct GridLayout {
  Extent size;
  bool volume = false;  // Whether the file has a depth, even if that is 1.
  Green green = Green::up;
  bool is_colour = false;  // Four floats a sample, which only .npy and .exr can hold.
};

std::unique_ptr<RowWriter> npy_writer(PendingFile& file, const GridLayout& layout);
std::unique_ptr<RowWriter> r16_writer(PendingFile& file, const GridLayout& layout);
// The only one that holds rows back.
std::unique_ptr<RowWriter> unity_writer(PendingFile& file, const GridLayout& layout);
std::unique_ptr<RowWriter> exr_writer(PendingFile& file, const GridLayout& layout);
std::unique_ptr<RowWriter> height_png_writer(PendingFile& file, const GridLayout& layout);
std::unique_ptr<RowWriter> normal_png_writer(PendingFile& file, const GridLayout& layout);

// These take RGBA bytes. The first drops the alpha.
std::unique_ptr<RowWriter> rgb_png_writer(PendingFile& file, const GridLayout& layout);
// A volume's slices lie side by side, `atlas_columns` to a row.
std::unique_ptr<RowWriter> rgba_png_writer(PendingFile& file, const GridLayout& layout);
std::unique_ptr<RowWriter> dds_writer(PendingFile& file, const GridLayout& layout);

// The least power of two whose square is no fewer than the slices.
std::uint32_t atlas_columns(std::uint32_t slices);

template <class Element>
std::span<const Element> as_elements(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const Element*>(bytes.data()), bytes.size() / sizeof(Element)};
}

// Along the columns, along the rows, and up.
inline glm::vec3 unpacked_normal(std::uint32_t word) {
  const glm::vec2 lean = glm::vec2(word & 0xFFFF, word >> 16) / 32767.5F - 1.0F;
  return {lean, std::sqrt(std::max(1 - lean.x * lean.x - lean.y * lean.y, 0.0F))};
}

inline bool is_out_of_range(float sample) { return std::abs(sample) > 1; }
// Maps -1 to 0 and 1 to 65535. Returns how many samples lay outside.
std::size_t quantise(std::span<const float> samples, std::uint16_t* levels);

// A whole file, from half floats.
std::string encode_exr(const Image& image);

}  // namespace spindrift
