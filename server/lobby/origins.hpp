// What each other machine is using, so that one cannot crowd out the rest.
#pragma once

#include <memory>
#include <string>
#include <unordered_map>

#include "server/rates.hpp"

namespace parlor::server {

struct Origin {
  int connections = 0;
  int tables = 0;
  int bots = 0;
  Allowance<300, 50> hellos;
  Allowance<2000, 2> requests;
  Allowance<100, 200> new_tables;
  Allowance<20, 3000> wrong_guesses;  // Of a password or a token.

  bool rested(TimePoint now) const {
    return hellos.full(now) && requests.full(now) && new_tables.full(now) &&
           wrong_guesses.full(now);
  }
};

// Counts as one in a field of an Origin for as long as it lives. This machine has no Origin.
template <int Origin::* Count>
class Share {
 public:
  explicit Share(std::shared_ptr<Origin> origin = {}) : origin_(std::move(origin)) {
    if (origin_) ++(*origin_.*Count);
  }
  Share(const Share&) = delete;
  Share& operator=(const Share&) = delete;
  ~Share() {
    if (origin_) --(*origin_.*Count);
  }

  const std::shared_ptr<Origin>& origin() const { return origin_; }

 private:
  std::shared_ptr<Origin> origin_;
};

class Origins {
 public:
  std::shared_ptr<Origin> find(const std::string& address, TimePoint now) {
    if (all_.size() >= tidy_at_) {
      std::erase_if(all_, [&](const auto& entry) {
        return entry.second.use_count() == 1 && entry.second->rested(now);
      });
      tidy_at_ = 2 * all_.size() + 64;
    }
    auto& origin = all_[address];
    if (!origin) origin = std::make_shared<Origin>();
    return origin;
  }

 private:
  std::unordered_map<std::string, std::shared_ptr<Origin>> all_;
  std::size_t tidy_at_ = 0;
};

}  // namespace parlor::server
