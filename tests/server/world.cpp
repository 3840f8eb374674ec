#include "tests/server/world.hpp"

#include "protocol/lines.hpp"
#include "tests/support/players.hpp"

namespace parlor::test {

std::string Client::say(const std::string& line) {
  const std::size_t before = heard.size();
  world_.lobby().receive(*this, line);
  world_.settle();
  for (std::size_t index = before; index < heard.size(); ++index) {
    if (const auto* error = std::get_if<reply::Error>(&heard[index])) return error->code;
  }
  return "";
}

std::string Client::sign_in(const sign_in::DeviceKey& device, request::Hello hello,
                            const std::string& code) {
  say(request::Challenge{});
  const auto challenge = last<reply::Challenge>();
  const sign_in::Statement statement{challenge.fingerprint, channel, challenge.nonce,
                                     device.public_key(), hello.name};
  hello.key = statement.key;
  hello.signature = device.sign(statement);
  if (const auto password = std::exchange(hello.password, std::nullopt)) {
    hello.password_proof =
        sign_in::prove(sign_in::password_secret(*password, statement.server), statement);
  }
  if (!code.empty()) hello.code_proof = sign_in::prove(code, statement);
  return say(hello);
}

void Client::drop(bool lost) {
  closed = true;
  world_.lobby().disconnect(*this, lost);
  world_.settle();
}

// Whatever the server says must be something that a client can read, so this aborts if it is not.
void Client::write(std::string_view bytes) {
  if (closed) return;
  text += bytes;
  [&]() noexcept {
    LineSplitter lines(max_server_line);
    json::Document document;
    while (const auto line = lines.next(bytes)) {
      heard.push_back(decode_server_message(document.parse(*line)).value());
    }
  }();
}

World::Running::Running(World& world)
    : scheduler([&world] { return world.now_; }),
      store(world.dir.path(), world.settings.leaderboard_dir),
      leaderboard_folder(world.settings.leaderboard_dir),
      services{world.settings,
               scheduler,
               store,
               leaderboard_folder,
               world,
               world,
               [&world](server::Job job) { world.jobs.push_back(std::move(job)); },
               [&world](std::span<unsigned char> bytes) {
                 for (auto& byte : bytes) byte = static_cast<unsigned char>(world.random_.bits());
               },
               [&world] { return world.now_.time_since_epoch() / 1s; },
               [] { return false; },
               "fingerprint"},
      lobby(services, "pass") {}

World::World(const std::function<void(World&)>& prepare) {
  settings.leaderboard_dir = dir / "leaderboards";
  std::filesystem::create_directories(settings.leaderboard_dir);
  if (prepare) prepare(*this);
  crash();
}

Client& World::connect(std::shared_ptr<server::AddressQuota> quota) {
  Client& client = *clients_.emplace_back(std::make_shared<Client>(*this, std::move(quota)));
  client.address = "192.0.2.1";
  return client;
}

Client& World::arrive(const std::string& name, bool bot) {
  Client& client = connect();
  client.say(request::Hello{.name = name, .bot = bot});
  client.last<reply::Welcome>();
  return client;
}

Client& World::arrive(const std::string& name, const sign_in::DeviceKey& device) {
  Client& client = connect();
  client.sign_in(device, {.name = name});
  client.last<reply::Welcome>();
  return client;
}

Client& World::arrive_as_owner(const std::string& name, bool is_private) {
  Client& client = connect();
  client.say(request::Hello{.name = name, .password = "pass", .is_private = is_private});
  client.last<reply::Welcome>();
  return client;
}

Client& World::come_back(const std::string& token) {
  Client& client = connect();
  client.say(request::Hello{.name = "Stranger", .token = token});
  return client;
}

std::pair<Client&, Client&> World::start(const std::string& create) {
  Client& ada = arrive("Ada");
  Client& bob = arrive("Bob");
  ada.say(create);
  bob.say(request::Join{ada.match()});
  ada.say(request::Start{});
  return {ada, bob};
}

void World::play_out(Client& first, Client& second) {
  while (!first.state().result) {
    const std::string line = encode(first.state());
    for (Client* client : {&first, &second}) {
      const std::string answer = simple_answer(line, client->seat.value());
      if (!answer.empty() && !client->say(answer).empty()) throw std::runtime_error(client->text);
    }
  }
}

void World::forget_closed_clients() {
  std::erase_if(clients_, [](const auto& client) { return client->closed; });
}

void World::settle() {
  for (;;) {
    lobby().flush();
    if (!jobs.empty() && !background_stalled) {
      const auto then = jobs.front()();
      jobs.pop_front();
      then();
    } else if (running_->scheduler.next().value_or(now_ + 1s) <= now_) {
      running_->scheduler.run_due();
    } else {
      return;
    }
  }
}

void World::advance(server::Duration time) {
  const auto end = now_ + time;
  while (now_ < end) {
    now_ = std::min(end, running_->scheduler.next().value_or(end));
    settle();
  }
}

void World::crash() {
  for (const auto& client : clients_) {
    client->closed = true;
    client->stage = server::Session::Stage::gone;
    client->table = nullptr;
  }
  jobs.clear();
  running_.reset();
  hired.clear();
  hosting = false;
  running_.emplace(*this);
  settle();
}

void World::hire(const std::string& token, Level level) {
  if (std::ssize(hired) >= settings.max_bots) throw Refusal(code::limit, "No more bots.");
  hired[token] = level;
}

}  // namespace parlor::test
