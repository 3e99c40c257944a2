// Random programs on each backend. SPINDRIFT_FUZZ_PROGRAMS says how many, and SPINDRIFT_FUZZ_SEED
// the first one's seed.

#include <random>

#include "core/format.h"
#include "gl/program.h"
#include "support/backends.h"
#include "support/user_kernels.h"

namespace spindrift::test {
namespace {

// Its programs have no result that GLSL leaves open, unless they have floats.
class Generator {
 public:
  Generator(int seed, bool has_floats) : random_(seed), has_floats_(has_floats) {}

  std::string program() {
    std::string text =
        "struct S { uvec3 v; uint list[5]; bool flag; };\nuint g = 7u; uint global_list[3] = "
        "uint[](1u, 2u, 3u);\n"
        "const uint table[6] = uint[](3u, 1u, 4u, 1u, 5u, 9u);\nvec3 f = vec3(0.5, -2.0, 3.0);\n";
    for (; functions_ < 3; ++functions_) {
      append(text,
             "uint f{}(uint a, inout uint b) {{\nuint c = a ^ 5u; S s = S(uvec3(a, b, c), "
             "uint[](a, b, c, a, b), false);\n{}"
             "return a + c * 3u + s.v.x + s.v.y * s.v.z + s.list[c % 5u] + uint(s.flag);\n}}\n",
             functions_, block(0, {}));
    }
    return text + R"(float apply(float x) {
      uint b = uint(x) * 2654435761u, sum = 0u;
      f.x += x * 0.01;
      sum += f0(uint(x), b); sum += f1(sum, b); sum += f2(sum, b);
      sum += b + g + global_list[b % 3u] + floatBitsToUint(dot(clamp(f, -9.0, 9.0), vec3(1.0, 0.5, 0.25)) + 64.0) * )" +
           (has_floats_ ? "1u" : "0u") + "; return float((sum ^ sum >> 16) & 0xFFFFFFu); }";
  }

 private:
  struct Inside {
    bool loop = false, choice = false;
  };

  std::size_t below(std::size_t count) { return random_() % count; }
  std::string one_of(std::initializer_list<std::string_view> texts) {
    return std::string(texts.begin()[below(texts.size())]);
  }

  // Replaces each U with a whole number, each T with a test, each V with a vector, and each L with
  // something to assign to.
  std::string filled(std::string_view form, int depth) {
    std::string text;
    for (const char c : form) {
      text += c == 'U'   ? whole(depth + 1)
              : c == 'T' ? test(depth + 1)
              : c == 'V' ? vector(depth + 1)
              : c == 'L' ? variable()
                         : std::string{c};
    }
    return text;
  }

  std::string variable() {
    return one_of({"a", "b", "c", "g", "s.v.y", "s.v[a % 3u]", "s.list[2]", "s.list[b % 5u]",
                   "global_list[c % 3u]"});
  }

  std::string whole(int depth) {
    if (depth > 2 || below(4) == 0)
      return below(4) == 0 ? formatted("{}u", below(1000)) : variable();
    if (has_floats_ && below(6) == 0) return filled("uint(int(V.y * 99.0))", depth);
    return filled(
        one_of({"(U + U)", "(U - U)", "(U * U)", "(U ^ U)", "(U >> (U & 7u))",
                "(U / (U % 9u + 1u))", "min(U, U)", "uint(int(U) / 7)", "uint(abs(int(U) >> 3))",
                "(T ? U : U)", "table[U % 6u]", "(s.v.zxy + U)[U % 3u]"}),
        depth);
  }

  std::string test(int depth) {
    if (depth > 2) return filled("(L & 4u) == 0u", depth);
    if (has_floats_ && below(4) == 0) return filled("V.x < V.z", depth);
    return filled(one_of({"U < U", "int(U) >= int(U)", "U % 3u == 0u", "(T && T)", "(T || T)",
                          "!(T)", "s.flag"}),
                  depth);
  }

  std::string vector(int depth) {
    if (depth > 3 || below(5) == 0)
      return filled(one_of({"f", "f.zxy", "vec3(0.3, 1.0, -7.5)", "(vec3(s.v & 255u) * 0.01)"}),
                    depth);
    return filled(one_of({"(V + V)",
                          "(V - V)",
                          "(V * V)",
                          "(V / (abs(V) + 0.1))",
                          "sin(V * 99.0)",
                          "cos(V)",
                          "atan(V, V)",
                          "tanh(V)",
                          "exp(-abs(sin(V)))",
                          "log(abs(V) + 0.1)",
                          "pow(abs(sin(V)) + 0.1, cos(V))",
                          "sqrt(abs(V))",
                          "fract(V)",
                          "mod(V, 1.7)",
                          "normalize(abs(V) + 1.0)",
                          "cross(V, V)",
                          "reflect(V, cos(V))",
                          "mix(V, V, 0.3)",
                          "smoothstep(-1.0, 2.0, V)",
                          "(mat3(f, V, f.yzx) * V)",
                          "asin(sin(V))",
                          "max(V, V)",
                          "round(V)",
                          "vec3(length(V))"}),
                  depth);
  }

  std::string block(int depth, Inside inside) {
    std::string text;
    for (std::size_t left = 1 + below(depth == 0 ? 6 : 2); left > 0; --left)
      text += statement(depth, inside) + '\n';
    return text;
  }

  std::string loop(int depth) {
    const std::string i = formatted("i{}", ++names_);
    const std::string body = formatted("c += uint({});\n{}", i, block(depth + 1, {.loop = true}));
    const std::string bound = filled("U % 4u", 1);
    switch (below(4)) {
      case 0: return formatted("for (int {0} = 0; {0} < {1}; {0}++) {{ {2} }}", i, below(4), body);
      case 1:
        return formatted(
            "float {0}; for ({0} = 3.0; {0} > 0.5; {0} -= 1.0, a ^= 9u) {{ {1} }} a += uint({0});",
            i, body);
      case 2: return formatted("uint {0} = 0u; while ({0}++ < {1}) {{ {2} }}", i, bound, body);
      default: return formatted("uint {0} = 0u; do {{ {2} }} while (++{0} < {1});", i, bound, body);
    }
  }

  std::string choice(int depth, Inside inside) {
    inside.choice = true;
    std::string text = filled("switch (U % 5u) {", 0);
    for (const char* label :
         {"case 1u:", "case 3u: case 0u:", below(2) == 0 ? "default:" : "case 9u:", "case 4u:"}) {
      const std::string body = block(depth + 1, inside);
      append(text, "{} {{ {} }} {}", label, body, one_of({"break;", ""}));
    }
    return text + '}';
  }

  std::string jump(Inside inside) {
    const std::string condition = test(0);
    const std::size_t pick = below(5);
    const std::string way = pick < 2 && (inside.loop || inside.choice) ? "break;"
                            : pick < 4 && inside.loop                  ? "continue;"
                                                                       : filled("return U;", 0);
    return formatted("if (({}) && (c & 3u) != 0u) {}", condition, way);
  }

  std::string statement(int depth, Inside inside) {
    const std::size_t pick = below(depth < 3 ? 12 : 8);
    if (pick == 0 && functions_ > 0 && depth < 2) {
      const std::string call = formatted("f{}", below(functions_));
      return filled(formatted("{{ bool r = T && {}(U, c) % 2u == 0u; s.flag = r; }}", call), 0);
    }
    if (pick == 1 && has_floats_) return filled("f = clamp(V, -50.0, 50.0) + 0.001;", 0);
    if (pick == 2)
      return filled(
          one_of({"s.v.zx = uvec2(U, U);", "s.flag = T;", "{ S t = s; t.list[a % 5u] = U; s = t; }",
                  "{ uint t = U; if (T) t++; L += t; }"}),
          0);
    if (pick == 3) return jump(inside);
    if (pick < 8) return filled(one_of({"L = U;", "L += U;", "L ^= U;"}), 0);
    if (pick == 8) return choice(depth, inside);
    if (pick == 9 || pick == 10) return loop(depth);
    std::string text = formatted("if ({}) {{ ", test(0));
    text += block(depth + 1, inside) + "} else { ";
    return text + block(depth + 1, inside) + '}';
  }

  std::mt19937 random_;
  bool has_floats_;
  int functions_ = 0, names_ = 0;
};

constexpr int item_count = 333;

std::vector<float> by_the_driver(const std::string& text) {
  const gl::Program program{{GL_COMPUTE_SHADER, "program", text + R"(
    layout(local_size_x = 1) in; layout(std430, binding = 0) buffer Results { float results[]; };
    void main() { results[gl_GlobalInvocationID.x] = apply(float(gl_GlobalInvocationID.x)); })"}};
  std::vector<float> results(item_count);
  const gl::Buffer buffer(results.size() * sizeof(float));
  program.use();
  buffer.bind_storage(0);
  glDispatchCompute(item_count, 1, 1);
  glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
  buffer.read(0, std::as_writable_bytes(std::span(results)));
  return results;
}

class RandomPrograms : public OnEachBackend {
 protected:
  void check(bool has_floats,
             const std::function<std::vector<float>(const std::string&)>& reference) {
    const int first = number_from("SPINDRIFT_FUZZ_SEED", 1);
    for (int seed = first; seed < first + number_from("SPINDRIFT_FUZZ_PROGRAMS", 2); ++seed) {
      const std::string text = Generator(seed, has_floats).program();
      EXPECT_TRUE(applied(*backend, kernel_of(text), counting(item_count)) == reference(text))
          << "seed " << seed << '\n'
          << text;
    }
  }
};
TEST_ON_EACH_BACKEND(RandomPrograms);

TEST_P(RandomPrograms, OfIntegersGiveWhatOpenGlsOwnCompilerDoes) { check(false, by_the_driver); }

using RandomFloatPrograms = RandomPrograms;
TEST_AGAINST_THE_CPU(RandomFloatPrograms);

TEST_P(RandomFloatPrograms, GiveTheCpusBits) {
  const auto cpu = open_backend(BackendKind::cpu, {});
  check(true, [&](const std::string& text) {
    return applied(*cpu, kernel_of(text), counting(item_count));
  });
}

}  // namespace
}  // namespace spindrift::test
