// What each other machine is using, so that one cannot crowd out the rest.
#pragma once

#include <memory>
#include <string>
#include <unordered_map>

#include "server/rates.hpp"

namespace parlor::server {

using GuessBucket = TokenBucket<20, 3000>;

struct AddressQuota {
  int connections = 0;
  int tables = 0;
  int bots = 0;
  TokenBucket<300, 50> hellos;
  TokenBucket<2000, 2> requests;
  TokenBucket<100, 200> new_tables;
  GuessBucket wrong_guesses;  // Of the password, or of a device's code.
  TokenBucket<200, 3000> new_names;

  bool rested(TimePoint now) const {
    return hellos.full(now) && requests.full(now) && new_tables.full(now) &&
           wrong_guesses.full(now) && new_names.full(now);
  }
};

// Counts as one in a field of an AddressQuota for as long as it lives. This machine has no
// AddressQuota.
template <int AddressQuota::* Count>
class QuotaUse {
 public:
  explicit QuotaUse(std::shared_ptr<AddressQuota> quota = {}) { move_to(std::move(quota)); }
  QuotaUse(const QuotaUse&) = delete;
  QuotaUse& operator=(const QuotaUse&) = delete;
  ~QuotaUse() { move_to(nullptr); }

  void move_to(std::shared_ptr<AddressQuota> quota) {
    if (quota_) --(*quota_.*Count);
    quota_ = std::move(quota);
    if (quota_) ++(*quota_.*Count);
  }
  const std::shared_ptr<AddressQuota>& quota() const { return quota_; }

 private:
  std::shared_ptr<AddressQuota> quota_;
};

class AddressQuotas {
 public:
  std::shared_ptr<AddressQuota> find(const std::string& address, TimePoint now) {
    if (all_.size() >= tidy_at_) {
      std::erase_if(all_, [&](const auto& entry) {
        return entry.second.use_count() == 1 && entry.second->rested(now);
      });
      tidy_at_ = 2 * all_.size() + 64;
    }
    auto& quota = all_[address];
    if (!quota) quota = std::make_shared<AddressQuota>();
    return quota;
  }

 private:
  std::unordered_map<std::string, std::shared_ptr<AddressQuota>> all_;
  std::size_t tidy_at_ = 0;
};

}  // namespace parlor::server
