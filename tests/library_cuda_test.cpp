// The library with a caller's CUDA memory and stream.

#include <cuda_runtime_api.h>
#include <semaphore>

#include "support/library.h"

namespace spindrift::test {
namespace {

// Floats on the device, with one before and after them that must stay as it is.
class OnDevice {
 public:
  // `shift` floats past an aligned address.
  OnDevice(const Samples& values, std::size_t shift = 0)
      : first_(4 + shift), all_(first_ + values.size() + 1, guard) {
    std::ranges::copy(values, all_.begin() + static_cast<std::ptrdiff_t>(first_));
    void* memory = nullptr;
    EXPECT_EQ(cudaMalloc(&memory, all_.size() * sizeof(float)), cudaSuccess);
    memory_.reset(memory);
    EXPECT_EQ(cudaMemcpy(memory, all_.data(), all_.size() * sizeof(float), cudaMemcpyDefault),
              cudaSuccess);
    cudaDeviceSynchronize();
  }

  [[nodiscard]] float* data() const { return static_cast<float*>(memory_.get()) + first_; }
  [[nodiscard]] std::size_t bytes() const { return (all_.size() - first_ - 1) * sizeof(float); }
  [[nodiscard]] spindrift_output output() const { return {data(), bytes(), nullptr, 0}; }
  // In the stream's order.
  Samples read(cudaStream_t stream = nullptr) {
    EXPECT_EQ(cudaMemcpyAsync(all_.data(), memory_.get(), all_.size() * sizeof(float),
                              cudaMemcpyDefault, stream),
              cudaSuccess);
    EXPECT_EQ(cudaStreamSynchronize(stream), cudaSuccess);
    EXPECT_TRUE(all_[first_ - 1] == guard && all_.back() == guard);
    return {all_.begin() + static_cast<std::ptrdiff_t>(first_), all_.end() - 1};
  }

 private:
  static constexpr float guard = -77;
  std::size_t first_;
  Samples all_;
  Handle<void*, cudaFree> memory_;
};

using OwnStream = Handle<cudaStream_t, cudaStreamDestroy>;

OwnStream stream_for(const BackendHandle& library) {
  cudaStream_t stream = nullptr;
  EXPECT_EQ(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), cudaSuccess);
  check(spindrift_backend_set_stream(library.get(), stream));
  return OwnStream(stream);
}

using DeviceMemory = OnEachBackend;
INSTANTIATE_TEST_SUITE_P(, DeviceMemory, testing::Values(BackendKind::cuda), backend_name);

TEST_P(DeviceMemory, GetsTheBitsThatHostMemoryDoes) {
  const BackendHandle library = open_library(GetParam());
  const SceneHandle noise = load(library, "field");
  const SceneHandle grains = load(library, "grains", {{"particles.count", "1003"}});
  const spindrift_grid grid{{131, 67, 2}, {-5, 9, 0, 0}, 1.5};
  const std::vector<glm::vec4> positions = random_points(1003, 500);
  const Sampled expected = sample(noise, scattered(positions));
  for (const std::size_t shift : {0, 1}) {
    OnDevice samples(Samples(std::size_t{131} * 67 * 2), shift);
    const spindrift_output output = samples.output();
    check(spindrift_fill(noise.get(), &grid, &output));
    EXPECT_TRUE(samples.read() == fill(noise, grid));

    const OnDevice points(Samples(&positions[0].x, &positions[0].x + 4 * positions.size()), shift);
    const float* x = points.data();
    const spindrift_points strided{1003, {x, x + 1, x + 2, x + 3}, sizeof(glm::vec4), {}, 0};
    OnDevice values(Samples(1003), shift);
    OnDevice fours(Samples(std::size_t{4} * 1003), shift);
    const std::array outputs{values.output(), fours.output()};
    check(spindrift_sample(noise.get(), &strided, outputs.data(), &outputs[1]));
    EXPECT_TRUE(values.read() == expected.values);
    EXPECT_TRUE(bytes_of(fours.read()) == bytes_of(expected.gradients));

    check(spindrift_attribute_write(grains.get(), "position", x, std::size_t{3} * 1003));
    EXPECT_TRUE(read_attribute(grains, "position", 3) ==
                Samples(&positions[0].x, &positions[0].x + 3 * positions.size()));
    check(spindrift_particles_read(grains.get(), &outputs[1]));
    EXPECT_TRUE(bytes_of(fours.read()) == bytes_of(read_particles(grains)));
  }
}

TEST_P(DeviceMemory, IsWrittenInTheOrderOfTheCallersStreamWithoutWaiting) {
  const BackendHandle library = open_library(GetParam());
  const SceneHandle noise = load(library, "field");
  const spindrift_grid grid{{2048, 2048, 1}, {}, 0};
  const Samples expected = fill(noise, grid);
  OnDevice samples{Samples(expected.size())};
  const spindrift_output output = samples.output();
  const OwnStream owner = stream_for(library);
  cudaStream_t stream = owner.get();
  cudaMemsetAsync(samples.data(), 0xFF, samples.bytes(), stream);  // Loads the driver's own kernel.

  // The stream is held up, with a write of its own still to come.
  struct Gate {
    std::binary_semaphore opened{0};
    bool in_time = false;
  } gate;
  const auto wait = [](void* data) {
    Gate& own = *static_cast<Gate*>(data);
    own.in_time = own.opened.try_acquire_for(std::chrono::seconds(10));
  };
  ASSERT_EQ(cudaLaunchHostFunc(stream, wait, &gate), cudaSuccess);
  cudaMemsetAsync(samples.data(), 0xFF, samples.bytes(), stream);
  for (std::int64_t x = 20; x >= 0; --x) {
    const spindrift_grid moved{{2048, 2048, 1}, {x, 0, 0, 0}, 0};
    EXPECT_EQ(spindrift_fill(noise.get(), &moved, &output), SPINDRIFT_OK);
  }
  gate.opened.release();
  EXPECT_TRUE(samples.read(stream) == expected);
  EXPECT_TRUE(gate.in_time) << "the call waited for the stream";
}

// From the second call on, the launches are a graph whose arguments change.
TEST_P(DeviceMemory, GetsEachOfManyChunksThatAreQueuedAtOnce) {
  const BackendHandle library = open_library(GetParam());
  const std::array scenes{load(library, "field"), load(library, "field", {{"noise.warp", "1"}}),
                          load(library, "alps"), load(library, "islands")};
  struct Chunk {
    const SceneHandle& scene;
    spindrift_grid grid;
    OnDevice samples;
  };
  std::vector<Chunk> chunks;
  for (std::uint32_t i = 0; i < 120; ++i) {
    // They grow, and so does the working memory.
    const spindrift_grid grid{{40 + i, 30 + i % 7, 1}, {std::int64_t{100} * i, -3, 0, 0}, i / 8.0};
    chunks.push_back({scenes.at(i % scenes.size()), grid,
                      OnDevice(Samples(std::size_t{grid.size[0]} * grid.size[1]))});
  }
  for (int round = 0; round < 2; ++round) {
    for (const Chunk& chunk : chunks) {
      const spindrift_output output = chunk.samples.output();
      check(spindrift_fill(chunk.scene.get(), &chunk.grid, &output));
    }
    for (Chunk& chunk : chunks) {
      ASSERT_TRUE(chunk.samples.read() == fill(chunk.scene, chunk.grid)) << chunk.grid.size[0];
      cudaMemset(chunk.samples.data(), 0, chunk.samples.bytes());
    }
  }
}

TEST_P(DeviceMemory, CanBeFilledByAGraphThatTheCallerCaptures) {
  const BackendHandle library = open_library(GetParam());
  const SceneHandle noise = load(library, "field", {{"noise.warp", "1"}});
  const spindrift_grid grid{{100, 90, 1}, {}, 0};
  const Samples expected = fill(noise, grid);
  OnDevice samples{Samples(expected.size())};
  const spindrift_output output = samples.output();
  const OwnStream stream = stream_for(library);
  ASSERT_EQ(cudaStreamBeginCapture(stream.get(), cudaStreamCaptureModeGlobal), cudaSuccess);
  for (int i = 0; i < 3; ++i) check(spindrift_fill(noise.get(), &grid, &output));
  cudaGraph_t graph = nullptr;
  ASSERT_EQ(cudaStreamEndCapture(stream.get(), &graph), cudaSuccess);
  const Handle<cudaGraph_t, cudaGraphDestroy> graph_owner(graph);
  cudaGraphExec_t executable = nullptr;
  ASSERT_EQ(cudaGraphInstantiate(&executable, graph), cudaSuccess);
  const Handle<cudaGraphExec_t, cudaGraphExecDestroy> executable_owner(executable);
  ASSERT_EQ(cudaGraphLaunch(executable, stream.get()), cudaSuccess);
  EXPECT_TRUE(samples.read(stream.get()) == expected);
}

}  // namespace
}  // namespace spindrift::test
