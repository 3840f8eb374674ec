// A screen that is one form: Enter submits it, and Esc leaves it.
#pragma once

#include "client/tui/app/app.hpp"
#include "client/tui/widgets/form.hpp"

namespace parlor::tui {

class FormScreen : public Screen {
 public:
  using Screen::Screen;

  void paste(std::string_view text) final { form_.paste(text); }
  bool takes_text() const final { return form_.takes_text(); }

  void press(Key pressed) final {
    if (pressed == key::escape) return close();
    try {
      pressed == key::enter ? submit() : form_.press(pressed);
    } catch (const FieldError& error) {
      form_.reject(error);
    }
    fit_fields();
  }

 protected:
  // Throws a FieldError to ask again.
  virtual void submit() = 0;
  // Hides the fields that other answers leave no use for.
  virtual void fit_fields() {}

  Form form_;
};

}  // namespace parlor::tui
