// Every open table: opening one, finding one, and listing them.
#pragma once

#include <map>
#include <ranges>

#include "server/tables/table.hpp"

namespace parlor::server {

class Tables {
 public:
  // Takes up the tables that the store holds. `on_change` is told when page() may have changed.
  // `is_taken` knows the codes that other things have.
  Tables(const Services& services, Outbox& outbox,
         std::function<void(const FinishedMatch&)> on_result, std::function<void()> on_change,
         std::function<bool(const std::string&)> is_taken);

  // It counts against `quota`, if there is one. Whoever is to be its host must sit down next.
  Table& open(TableRecord record, const std::shared_ptr<AddressQuota>& quota = {});

  std::string new_code() const;

  // Each is null if there is none.
  Table* with_code(const std::string& code) const;
  Table* with_token(const std::string& token) const;
  const Table* oldest_with_free_seat(auto suits) const {
    for (const auto& [id, table] : open_ | std::views::reverse) {
      if (suits(*table)) return table;
    }
    return nullptr;
  }
  // Where a client has a place under this name. Without the private ones, like the rest.
  std::vector<Table*> with_player(const std::string& name) const;

  reply::Tables page(const request::Page& page) const;
  int with_free_seats() const { return static_cast<int>(open_.size()); }

  int size() const { return static_cast<int>(by_code_.size()); }
  void fill_in(reply::Status& status) const;

  bool halted() const { return context_.halted; }
  void set_halted(bool halted);
  void review_all();
  void for_each(auto visit) {
    for (const auto& [code, table] : by_code_) visit(*table);
  }
  // Frees the tables that have closed. No table may be in the middle of a call.
  void bury_closed();

 private:
  using Listing = std::map<MatchId, const Table*, std::greater<>>;

  void recover(MatchId id, const std::string& text);
  void relist(Table& table);

  TableContext context_;
  std::function<void()> on_change_;
  std::function<bool(const std::string&)> is_taken_;
  std::unordered_map<std::string, std::unique_ptr<Table>> by_code_;
  Listing open_;
  Listing full_;
  std::vector<std::unique_ptr<Table>> closed_;
  std::size_t peak_ = 0;
};

}  // namespace parlor::server
