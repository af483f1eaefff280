module;
#include <random>
export module chase:grid;
import <string>;
import <vector>;

export
{
  using Grid = std::vector<std::string>;
  int below(int n) {
    static std::mt19937 generator{std::random_device{}()};
    return std::uniform_int_distribution<int>(0, n - 1)(generator);
  }
}
