// The ways to a server on the LAN: hosting one, finding one, and being let in.
#include "client/tui/app/dialog.hpp"
#include "client/tui/app/form_screen.hpp"
#include "client/tui/screens/screens.hpp"
#include "client/tui/widgets/list.hpp"
#include "protocol/text.hpp"

namespace parlor::tui {
namespace {

class ArrivalScreen final : public Screen {
 public:
  ArrivalScreen(App& app, const ServerAccess& access, const std::string& name)
      : Screen(app),
        access_(access),
        visit_(
            std::make_shared<ServerVisit>(app.network(), app.profile(), access, Identity{name})) {}

  void update() override {
    const Person& visitor = visit_->visitor();
    if (visitor.connected) {
      close();
      open_lobby(app(), visit_);
      if (visitor.rejoined) open_table(app(), visit_, {});
    } else if (visitor.lost()) {
      close();
      // The user has been asked about an owned name, and has chosen to go.
      if (visitor.trouble->code != code::name_owned)
        explain(*visitor.trouble, visitor.identity.name);
    } else {
      ask_about_sign_in(app(), visit_);
    }
  }

  void draw(Canvas& canvas) const override {
    draw_waiting(canvas, "Connecting to " + visit_->access().address.short_text() + "…");
  }

  void press(Key pressed) override {
    if (means_back(pressed)) close();
  }

 private:
  void explain(const client::LinkTrouble& trouble, const std::string& name) {
    App& app = this->app();
    if (trouble.code == code::bad_password) {
      ask(app, Prompt{"Password", trouble.message, TextField::secret(),
                      [&app, access = access_, name](const std::string& password) mutable {
                        access.password = password;
                        visit_server(app, access, name);
                      }});
    } else if (trouble.code == code::name_taken || trouble.code == code::bad_name) {
      ask(app, Prompt{"Your name", trouble.message, TextField(name, max_name_length),
                      [&app, access = access_](const std::string& other) {
                        visit_server(app, access, checked_name(other));
                      }});
    } else {
      tell(app, "Cannot join", trouble.message);
    }
  }

  ServerAccess access_;
  VisitPtr visit_;
};

class HostScreen final : public FormScreen {
 public:
  explicit HostScreen(App& app) : FormScreen(app) {
    form_.fields = {
        {.label = "Your name", .input = TextField(app.profile().name(), max_name_length)},
        {.label = "Server name",
         .input = TextField("", max_name_length),
         .help = "What friends see in their Join list. Leave it empty for this machine's name."},
        {.label = "Password",
         .input = TextField::secret(),
         .help = "It is remembered for next time. Empty (Ctrl-U) lets anybody on the LAN in."}};
    try {
      const ServerAccess last = app.profile().last_hosting();
      form_.fields[1].input = TextField(last.lan_name, max_name_length);
      form_.fields[2].input = TextField::secret(last.password);
    } catch (const std::runtime_error& error) {
      form_.reject({form_.fields[2], error.what()});
    }
  }

  void draw(Canvas& canvas) const override {
    draw_title(canvas, "Host a LAN game");
    form_.draw(canvas,
               "This lets others on your network find and join your server, until you leave its "
               "lobby. Your local games stay private.",
               "host");
  }

 private:
  void submit() override {
    try {
      app().profile().rename(form_.fields[0].input->text());
    } catch (const Refusal& refusal) {
      throw FieldError(form_.fields[0], refusal.what());
    }
    const ServerAccess access{.password = form_.fields[2].input->text(),
                              .local = true,
                              .open_to_lan = true,
                              .lan_name = form_.fields[1].input->text(),
                              .password_source = PasswordSource::typed};
    visit_server(app(), access, app().profile().name());
    close();
  }
};

class JoinScreen final : public Screen {
 public:
  explicit JoinScreen(App& app) : Screen(app) {}

  void update() override {
    if (!app().shows(*this)) {
      search_ = nullptr;
      return;
    }
    if (!search_) {
      search_ = app().network().search();
      patient_until_ = app().now() + Millis(1500);
    }
    servers_ = search_();
    list_.resize(static_cast<int>(servers_.size()));
  }

  WakeTime wake_time() const override {
    return app().now() < patient_until_ ? WakeTime(patient_until_) : std::nullopt;
  }

  void draw(Canvas& canvas) const override {
    constexpr std::string_view advice =
        "No server has answered yet. Still looking. Check that:\n\n"
        "• somebody has chosen Host, or is running parlor-server\n"
        "• you are both on the same network, and it is not a guest network\n"
        "• their firewall lets in TCP port 7420 and UDP port 7420\n\n"
        "Or type the address that their screen shows.";
    draw_title(canvas, "Join a LAN game", "as " + app().profile().name());
    const Rect page = page_of(canvas);
    Pen pen(canvas, page.beyond(1));
    pen.write("Address » ", style::accent);
    if (address_.empty())
      canvas.write(pen.room(), " type HOST[:PORT], or choose a server below", style::muted);
    address_.draw(canvas, pen.room(), true, style::bold);
    const Columns columns{{"Server"},
                          {"Address", 21},
                          {"Players", 7, Align::right},
                          {"Open tables", 11, Align::right},
                          {"", 8}};
    const auto row = [this](int index) -> Row {
      const auto& server = servers_[index];
      return {server.about.name, server.address.short_text(), std::to_string(server.about.players),
              std::to_string(server.about.open_tables), server.about.password ? "password" : ""};
    };
    list_.draw(canvas, page.below(2), columns, row, wake_time() ? "Looking for servers…" : advice);
    draw_hints(canvas, {{"Enter", "join", !address_.empty() || !servers_.empty()},
                        {"↑↓", "choose"},
                        {"Esc", "back"}});
  }

  void paste(std::string_view text) override { address_.paste(first_line(text)); }
  bool takes_text() const override { return true; }

  void press(Key pressed) override {
    if (pressed == key::escape) return close();
    if (address_.press(pressed)) return;
    // A typed address would win over the server that is being chosen.
    if (!servers_.empty() && list_.press(pressed)) address_.press(key::clear_line);
    if (pressed != key::enter) return;
    if (address_.empty() && servers_.empty()) return;
    const Address address = address_.empty() ? servers_[list_.selected()].address
                                             : Address::parse(trimmed(address_.text()));
    address_.select();
    visit_server(app(), {address}, app().profile().name());
  }

 private:
  Network::Search search_;
  Time patient_until_;
  std::vector<client::FoundServer> servers_;
  List list_;
  TextField address_{"", 255};
};

}  // namespace

void draw_link_trouble(Canvas& canvas, const ServerVisit& visit) {
  const Person& visitor = visit.visitor();
  if (visitor.trouble)
    draw_alert(canvas, visitor.trouble->message + (visitor.lost() ? "" : " Trying to rejoin…"));
}

void open_host(App& app) { app.open(std::make_unique<HostScreen>(app)); }
void open_join(App& app) { app.open(std::make_unique<JoinScreen>(app)); }

void visit_server(App& app, const ServerAccess& access, const std::string& name) {
  app.open(std::make_unique<ArrivalScreen>(app, access, name));
}

}  // namespace parlor::tui
