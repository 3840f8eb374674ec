// A list that the server keeps up to date, of which we hold the rows around the selection.
#pragma once

#include "client/tui/widgets/list.hpp"
#include "protocol/messages/basics.hpp"

namespace parlor::tui {

template <class Item, std::string Item::* Identity>
class FeedList : public List {
 public:
  const Item* at(int index) const {
    index -= page_.offset;
    return index >= 0 && index < std::ssize(page_.rows) ? &page_.rows[index] : nullptr;
  }
  const Item* chosen() const { return at(selected()); }

  // The selection stays on its row as others come and go.
  void show(reply::Rows<Item> page) {
    const std::string before = chosen() == nullptr ? "" : chosen()->*Identity;
    page_ = std::move(page);
    resize(page_.total);
    const auto same = std::ranges::find(page_.rows, before, Identity);
    if (same != page_.rows.end())
      select(page_.offset + static_cast<int>(same - page_.rows.begin()));
  }

  // The page to ask for, unless it is the last that was asked for on this connection.
  std::optional<request::Page> page_due(int connection) {
    constexpr int step = max_page / 3;
    const std::pair wanted{connection, selected() / step * step};
    if (std::exchange(asked_, wanted) == wanted) return std::nullopt;
    return request::Page{std::max(0, wanted.second - step), 3 * step};
  }
  bool has_asked() const { return asked_.has_value(); }
  void ask_again() { asked_.reset(); }

 private:
  reply::Rows<Item> page_;
  std::optional<std::pair<int, int>> asked_;
};

}  // namespace parlor::tui
