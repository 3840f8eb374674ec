// Every open table: finding one, opening one, and moving a client to it.
#pragma once

#include <map>

#include "server/tables/table.hpp"

namespace parlor::server {

class Tables {
 public:
  // Takes up the tables that the store holds. `on_change` is told when page() may have changed.
  Tables(const Services& services, Outbox& outbox, Results& results, Leaderboards& leaderboards,
         std::function<void()> on_change);

  // Each throws a Refusal, and then has changed nothing.
  void create(Session& session, const request::Create& request);
  void load(Session& session, const request::Load& request);
  void join(Session& session, const request::Join& request);
  void watch(Session& session, const request::Watch& request);
  void rematch(Session& session);

  // Where this token holds a place, or null.
  Table* place_of(const std::string& token) const;
  reply::Tables page(const request::Page& page) const;
  int size() const { return static_cast<int>(by_code_.size()); }
  int with_free_seats() const { return static_cast<int>(open_.size()); }
  void fill_in(reply::Status& status) const;

  void set_halted(bool halted);
  // Frees the tables that have closed. No table may be in the middle of a call.
  void bury_closed();

 private:
  using Listing = std::map<MatchId, const Table*, std::greater<>>;

  void recover(MatchId id, const std::string& record);
  Table& find(const std::string& code) const;
  Table& open(Session& session, TableRecord record, std::optional<Seat> seat);
  void require_room(Session& session) const;
  std::string new_code() const;
  void relist(Table& table);

  TableContext context_;
  std::function<void()> on_change_;
  std::unordered_map<std::string, std::unique_ptr<Table>> by_code_;
  Listing open_;
  Listing full_;
  std::vector<std::unique_ptr<Table>> closed_;
  std::size_t peak_ = 0;
};

}  // namespace parlor::server
