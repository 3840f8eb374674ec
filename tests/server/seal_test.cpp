#include "server/store/seal.hpp"

#include <fstream>
#include <thread>

#include "server/store/store.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"

namespace parlor::test {
namespace {

// Its database is too large to be checked at every start.
class LargeData : public Scratch {
 public:
  LargeData() { add_tables(*open()); }

  std::unique_ptr<server::Store> open() const {
    return std::make_unique<server::Store>(path(), path());
  }
  // Enough for a checkpoint.
  static void add_tables(server::Store& store) {
    for (int count = 0; count < 1500; ++count)
      store.put_table(store.new_match(), std::string(900, 'x'));
    store.commit();
  }
  Path file() const { return *this / "parlor.db"; }
  bool is_sealed() const { return server::Seal(file()).is_intact(); }
  void scribble() const {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));  // File times are coarse.
    std::fstream(file(), std::ios::in | std::ios::out).seekp(300 << 10) << std::string(2048, '?');
  }
};

TEST_CASE("A large database is sealed only while its server is stopped, and for a month") {
  const LargeData data;
  CHECK(data.is_sealed());
  auto store = data.open();
  CHECK_FALSE(std::filesystem::exists(data / "parlor.db-seal"));
  LargeData::add_tables(*store);
  store->put_table(1, "left in the log");
  store->commit();
  store.reset();
  CHECK(data.is_sealed());
  const auto later = std::chrono::system_clock::now() + std::chrono::days(31);
  CHECK_FALSE(server::Seal(data.file(), later).is_intact());
  CHECK(data.open()->tables().at(0).record == "left in the log");
}

TEST_CASE("A large database that something else wrote to is checked, and refused untouched") {
  const LargeData data;
  auto store = GENERATE(true, false) ? data.open() : nullptr;
  data.scribble();
  store.reset();
  const std::string bytes = contents(data.file());
  CHECK_THROWS_WITH(data.open(), has("it is damaged"));
  CHECK(bool{contents(data.file()) == bytes});
}

TEST_CASE("Damage under a seal is reported when it is met, and refused at the next start") {
  const LargeData data;
  server::Seal decay(data.file());
  decay.open();
  decay.allow([&] { data.scribble(); });
  decay.close();
  CHECK_THROWS_WITH(data.open()->tables(), has("malformed"));
  CHECK_THROWS_WITH(data.open(), has("it is damaged"));
}

TEST_CASE("A small database has no seal") {
  const Scratch dir;
  server::Store(dir.path(), dir.path()).commit();
  CHECK_FALSE(std::filesystem::exists(dir / "parlor.db-seal"));
}

}  // namespace
}  // namespace parlor::test
