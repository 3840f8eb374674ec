#include "server/people/new_devices.hpp"

#include "protocol/codes.hpp"
#include "protocol/text.hpp"
#include "server/people/names.hpp"

namespace parlor::server {
namespace {

constexpr std::chrono::seconds device_patience{120};
// So that one machine cannot push the others off the list.
constexpr int most_waiting_from_an_address = 8;

}  // namespace

reply::AddDevice NewDevices::make_code(const Session& from, const request::AddDevice& request) {
  if (!is_token_of_name(from.token)) {
    throw Refusal(code::unsupported, "Only a device that owns its name can add another.");
  }
  const sign_in::CodeAgreement agreement;
  const auto digits = agreement.code(request.share);
  if (!digits) throw Refusal(code::bad_message, R"("share" must be an X25519 public key in hex.)");
  const TimePoint now = scheduler_.now();
  std::erase_if(codes_, [&](const auto& entry) { return entry.second.until <= now; });
  codes_[name_key(from.name)] = {*digits, now + device_patience};
  return {agreement.share(), static_cast<int>(device_patience.count())};
}

bool NewDevices::use_code(const std::string& name, const sign_in::Statement& statement,
                          const std::string& proof) {
  const auto found = codes_.find(name_key(name));
  if (found == codes_.end()) return false;
  Code& code = found->second;
  const bool right = code.until > scheduler_.now() &&
                     sign_in::same_secret(proof, sign_in::prove(code.digits, statement));
  if (right || --code.tries_left == 0) codes_.erase(found);
  return right;
}

bool NewDevices::ask_for_approval(Waiting device) {
  device.until = scheduler_.now() + device_patience;
  const auto same = std::ranges::find(waiting(), device.key, &Waiting::key);
  if (same != waiting_.end()) {
    Waiting& known = waiting_[same - waiting_.cbegin()];
    return name_key(std::exchange(known, device).name) != name_key(device.name);
  }
  if (std::ssize(waiting_) == max_page ||
      std::ranges::count(waiting_, device.address, &Waiting::address) ==
          most_waiting_from_an_address) {
    return false;
  }
  waiting_.push_back(std::move(device));
  return true;
}

const std::vector<NewDevices::Waiting>& NewDevices::waiting() {
  std::erase_if(waiting_, [&](const Waiting& one) { return one.until <= scheduler_.now(); });
  return waiting_;
}

NewDevices::Waiting NewDevices::approve(const std::string& name, const std::string& tag) {
  std::vector<Waiting> meant = waiting();
  std::erase_if(meant, [&](const Waiting& one) {
    return name_key(one.name) != name_key(name) ||
           (!tag.empty() && ascii_lower(sign_in::device_tag(one.key)) != ascii_lower(tag));
  });
  if (meant.empty()) {
    throw Refusal(code::no_match,
                  "No such device is asking for that name. Have it try to join first.");
  }
  if (meant.size() > 1) {
    throw Refusal(
        code::bad_options,
        "Several devices are asking for that name. Give the tag that the right one shows.");
  }
  forget(name, meant[0].key);
  return meant[0];
}

void NewDevices::forget(const std::string& name, const std::string& key) {
  std::erase_if(waiting_, [&](const Waiting& one) {
    return one.key == key && name_key(one.name) == name_key(name);
  });
}

}  // namespace parlor::server
