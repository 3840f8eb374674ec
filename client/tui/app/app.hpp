// A stack of screens. The top one gets the keys, and all of them are kept up to date.
#pragma once

#include <memory>

#include "client/tui/app/network.hpp"
#include "client/tui/app/profile.hpp"
#include "client/tui/app/time.hpp"
#include "client/tui/draw/canvas.hpp"
#include "client/tui/widgets/key.hpp"

namespace parlor::tui {

inline constexpr Size smallest_screen{80, 24};

class App;

// An exception from press() or update() is shown to the user. One from update() also closes the
// screen, which could otherwise throw it for ever.
class Screen {
 public:
  explicit Screen(App& app) : app_(app) {}
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  virtual ~Screen() = default;

  virtual void draw(Canvas& canvas) const = 0;
  virtual void press(Key pressed) = 0;
  // Pasted text is never keys. A screen gives it to its open text field, if it has one.
  virtual void paste(std::string_view /*text*/) {}
  // Whether letters now go into a text field, and so are not commands.
  virtual bool takes_text() const { return false; }
  // What ending the client would do to other people, as a sentence or two. If any open screen has
  // an answer, even a covered one, Ctrl-C shows it and asks first. Other signals never ask.
  virtual std::optional<std::string> before_interrupt() const { return std::nullopt; }
  // Called after every key and message, and at its wake time.
  virtual void update() {}
  virtual WakeTime wake_time() const { return std::nullopt; }
  // Whether the screen beneath shows around this one.
  virtual bool floats() const { return false; }

 protected:
  App& app() const { return app_; }
  // Also closes the screens above, so those may safely refer to this one.
  void close();

 private:
  App& app_;
};

class App {
 public:
  App(Network& network, Profile& profile) : network_(network), profile_(profile) {}

  Network& network() const { return network_; }
  Profile& profile() const { return profile_; }
  // The time of the event being handled.
  Time now() const { return now_; }

  // Until the client ends, or something else is retained.
  void retain(std::shared_ptr<void> resource) { retained_ = std::move(resource); }

  // Opening and closing take effect when the screen that asked has returned.
  void open(std::unique_ptr<Screen> screen) { opening_.push_back(std::move(screen)); }
  void close(const Screen& screen) { keep_ = std::min(keep_, depth_of(screen)); }
  void close_above(const Screen& screen) { keep_ = std::min(keep_, depth_of(screen) + 1); }
  // Whether nothing but dialogs covers the screen.
  bool shows(const Screen& screen) const { return depth_of(screen) >= first_shown(); }
  bool is_top(const Screen& screen) const { return screens_.back().get() == &screen; }

  bool running() const { return !screens_.empty(); }
  void press(Key pressed, Time now);
  // Keys that arrived at once. Several lines for a text field are a paste that was not marked.
  void press_together(std::u32string_view keys, Time now);
  void paste(std::string_view text, Time now);
  // Ctrl-C. It leads to interrupted(), at once or when the user has agreed.
  void interrupt(Time now);
  bool interrupted() const { return interrupted_; }
  void update(Time now);
  void draw(Canvas& canvas) const;
  WakeTime wake_time() const;

 private:
  static constexpr std::size_t all = SIZE_MAX;

  std::size_t depth_of(const Screen& screen) const;
  std::size_t first_shown() const;
  bool settle();

  Network& network_;
  Profile& profile_;
  Time now_;
  std::shared_ptr<void> retained_;
  std::vector<std::unique_ptr<Screen>> screens_;
  std::vector<std::unique_ptr<Screen>> opening_;
  std::size_t keep_ = all;
  std::weak_ptr<void> interrupt_question_;  // Lives as long as its dialog.
  bool interrupted_ = false;
  Time layout_hint_until_;
};

}  // namespace parlor::tui
