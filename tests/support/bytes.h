// Reading the numbers in a binary file.
#pragma once

#include <gtest/gtest.h>

#include <cstring>
#include <string_view>
#include <vector>

namespace spindrift::test {

template <class Element>
std::vector<Element> elements_of(std::string_view bytes) {
  EXPECT_EQ(bytes.size() % sizeof(Element), 0);
  std::vector<Element> elements(bytes.size() / sizeof(Element));
  std::memcpy(elements.data(), bytes.data(), bytes.size() - bytes.size() % sizeof(Element));
  return elements;
}

}  // namespace spindrift::test
