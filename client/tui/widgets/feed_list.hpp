// A list that the server keeps up to date, of which we hold the rows around the selection.
#pragma once

#include "client/tui/widgets/list.hpp"
#include "protocol/messages/basics.hpp"

namespace parlor::tui {

// With an `Identity`, the selection stays on its row as others come and go.
template <class Item, std::string Item::* Identity = nullptr>
class FeedList : public List {
 public:
  const Item* at(int index) const {
    index -= page_.offset;
    return index >= 0 && index < std::ssize(page_.rows) ? &page_.rows[index] : nullptr;
  }
  const Item* chosen() const { return at(selected()); }

  void show(reply::Rows<Item> page) {
    int index = selected();
    if constexpr (Identity != nullptr) {
      const std::string before = chosen() == nullptr ? "" : chosen()->*Identity;
      const auto same = std::ranges::find(page.rows, before, Identity);
      if (same != page.rows.end()) index = page.offset + static_cast<int>(same - page.rows.begin());
    }
    page_ = std::move(page);
    has_page_ = true;
    resize(page_.total);
    select(index);
  }

  void draw(Canvas& canvas, Rect room, const Columns& columns,
            const std::function<Row(const Item&)>& row_of, std::string_view when_empty,
            bool has_keys = true) const {
    const auto row = [&](int index) {
      return at(index) == nullptr ? Row{"…"} : row_of(*at(index));
    };
    List::draw(canvas, room, columns, row, has_page_ ? when_empty : "", has_keys);
  }

  // The page to ask for, unless there is no connection, or it was the last asked for on this one.
  std::optional<request::Page> page_due(std::optional<int> connection) {
    if (!connection) return std::nullopt;
    constexpr int step = max_page / 3;
    const std::pair wanted{*connection, selected() / step * step};
    if (std::exchange(asked_, wanted) == wanted) return std::nullopt;
    return request::Page{std::max(0, wanted.second - step), 3 * step};
  }
  bool has_asked() const { return asked_.has_value(); }
  void ask_again() { asked_.reset(); }

 private:
  reply::Rows<Item> page_;
  bool has_page_ = false;
  std::optional<std::pair<int, int>> asked_;
};

}  // namespace parlor::tui
