#include "server/tables/tables.hpp"

#include <format>

#include "platform/system.hpp"
#include "protocol/text.hpp"
#include "server/log.hpp"
#include "server/random_code.hpp"
#include "server/store/store.hpp"

namespace parlor::server {

Tables::Tables(const Services& services, Outbox& outbox,
               std::function<void(const FinishedMatch&)> on_result, std::function<void()> on_change,
               std::function<bool(const std::string&)> is_taken)
    : context_{services, outbox, std::move(on_result), [this](Table& table) { relist(table); }},
      on_change_(std::move(on_change)),
      is_taken_(std::move(is_taken)) {
  for (const auto& [id, text] : services.store.tables()) recover(id, text);
  if (size() > 0) log::info(std::format("Took up {} tables from the last run", size()));
}

void Tables::recover(MatchId id, const std::string& text) {
  Store& store = context_.services.store;
  try {
    TableRecord record = TableRecord::from_text(text);
    if (by_code_.contains(record.code)) throw std::runtime_error("another has its code");
    // The history was pruned while the players sat over the result.
    if (record.phase == Phase::finished && store.journal().read(id).empty()) {
      return store.remove_table(id);
    }
    auto made = std::make_unique<Table>(context_, id, std::move(record), nullptr);
    Table& table = *made;
    by_code_[table.record().code] = std::move(made);
    relist(table);
    table.review();
  } catch (const std::exception& error) {
    log::error(std::format("Stored table {} is damaged and stays closed: {}", id, error.what()));
  }
}

Table& Tables::open(TableRecord record, const std::shared_ptr<AddressQuota>& quota) {
  Store& store = context_.services.store;
  record.code = new_code();
  auto made = std::make_unique<Table>(context_, store.new_match(), std::move(record), quota);
  made->hire_reserved_bots();
  auto& table = by_code_[made->record().code];
  table = std::move(made);
  if (table->seating().hostless) {  // Any other is stored as its host sits down.
    store.put_table(table->id(), table->record().text());
    relist(*table);
  }
  return *table;
}

std::string Tables::new_code() const {
  for (;;) {
    std::string code = random_code(context_.services.fill_random);
    if (!by_code_.contains(code) && !is_taken_(code)) return code;
  }
}

Table* Tables::with_code(const std::string& code) const {
  const auto found = by_code_.find(plain_code(code));
  return found == by_code_.end() ? nullptr : found->second.get();
}

Table* Tables::with_token(const std::string& token) const {
  const auto found = context_.by_token.find(token);
  return found == context_.by_token.end() ? nullptr : found->second;
}

std::vector<Table*> Tables::with_player(const std::string& name) const {
  std::vector<Table*> found;
  const auto [first, last] = context_.by_name.equal_range(name_key(name));
  std::for_each(first, last, [&](const auto& entry) { found.push_back(entry.second); });
  return found;
}

void Tables::relist(Table& table) {
  open_.erase(table.id());
  full_.erase(table.id());
  if (table.closed()) {
    closed_.push_back(std::move(by_code_.extract(table.record().code).mapped()));
  } else if (table.phase() != Phase::finished && !table.record().is_private) {
    (table.seating().free_seats() > 0 ? open_ : full_).emplace(table.id(), &table);
  }
  on_change_();
}

reply::Tables Tables::page(const request::Page& page) const {
  reply::Tables tables{{static_cast<int>(open_.size() + full_.size()), page.offset}};
  int to_skip = page.offset;
  for (const Listing* listing : {&open_, &full_}) {
    for (const auto& [id, table] : *listing) {
      if (std::ssize(tables.rows) == page.count) return tables;
      if (to_skip-- <= 0) tables.rows.push_back(table->record().row());
    }
  }
  return tables;
}

void Tables::fill_in(reply::Status& status) const {
  status.tables = size();
  for (const auto& [code, table] : by_code_)
    status.playing += int{table->phase() == Phase::playing};
  status.turns_per_second = context_.turns.per_second(context_.services.scheduler.now());
}

void Tables::set_halted(bool halted) {
  context_.halted = halted;
  review_all();
}

void Tables::review_all() {
  std::vector<Table*> all;  // A review may close a table.
  all.reserve(by_code_.size());
  for (const auto& [code, table] : by_code_) all.push_back(table.get());
  for (Table* table : all) table->review();
}

void Tables::bury_closed() {
  if (closed_.empty()) return;
  peak_ = std::max(peak_, by_code_.size() + closed_.size());
  closed_.clear();
  // Once a crowd has gone home.
  if (peak_ < 64 || by_code_.size() > peak_ / 8) return;
  peak_ = 0;
  // Its cache lies scattered among the freed tables, and would keep their pages.
  context_.services.store.database().drop_cache();
  platform::release_free_memory();
}

}  // namespace parlor::server
