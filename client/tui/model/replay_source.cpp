#include "client/tui/model/replay_source.hpp"

#include <fstream>
#include <map>

#include "platform/system.hpp"
#include "protocol/replay_file.hpp"

namespace parlor::tui {
namespace {

class FileReplay final : public ReplaySource {
 public:
  explicit FileReplay(std::unique_ptr<std::istream> input) : file_(std::move(input)) {}

  const reply::Replay& summary() const override { return file_.header(); }
  std::optional<reply::Frame> frame(int index, Time /*now*/) override { return file_.frame(index); }

 private:
  ReplayFile file_;
};

class ServerReplay final : public ReplaySource {
 public:
  ServerReplay(VisitPtr visit, reply::Replay summary)
      : visit_(std::move(visit)), summary_(std::move(summary)) {
    // These are about an earlier replay.
    visit_->take_all<reply::Replay, reply::Frame>();
    visit_->take_error(topic::replay);
  }

  const reply::Replay& summary() const override { return summary_; }

  std::optional<reply::Frame> frame(int index, Time now) override {
    const Person& visitor = visit_->visitor();
    if (visitor.lost()) throw std::runtime_error(visitor.trouble->message);
    if (const auto error = visit_->take_error(topic::replay))
      throw std::runtime_error(error->message);
    read_answers(now);
    if (question_ && (question_->welcomes != visitor.welcomes ||
                      (question_->over_at && now >= *question_->over_at)))
      question_.reset();

    if (const auto found = frames_.find(index); found != frames_.end()) return found->second;
    if (!question_ && visitor.connected && now >= ask_after_) ask_towards(index, now);
    return std::nullopt;
  }

  WakeTime wake_time(Time now) const override {
    if (question_) return question_->over_at;
    return now < ask_after_ ? WakeTime(ask_after_) : std::nullopt;
  }

 private:
  // Keeps us inside the server's limit on requests.
  static constexpr Millis between_questions{25};

  // One at a time, so that we know which an answer is to.
  struct Question {
    int welcomes = 0;  // On which connection.
    int count = 0;
    std::optional<int> frames_due{};  // Once the answer has begun.
    WakeTime over_at{};
  };

  // The server cuts an answer that grows too large, so a page may take several questions.
  void ask_towards(int index, Time now) {
    if (std::exchange(page_, index / max_page) != index / max_page) frames_.clear();
    int first = page_ * max_page;
    while (frames_.contains(first)) ++first;
    const int count = std::min(summary_.frames, (page_ + 1) * max_page) - first;
    question_ = {visit_->visitor().welcomes, count};
    ask_after_ = now + between_questions;
    visit_->send(request::Replay{{first, count}, summary_.id});
  }

  void read_answers(Time now) {
    for (Received& received : visit_->take_all<reply::Replay, reply::Frame>()) {
      if (auto* frame = std::get_if<reply::Frame>(&received.message)) {
        keep(std::move(*frame));
        continue;
      }
      const auto& header = std::get<reply::Replay>(received.message);
      if (!question_ || header.id != summary_.id) continue;
      if (header.page_frames == 0) throw std::runtime_error("The server's replay is cut short.");
      question_->frames_due = header.page_frames.value_or(question_->count);
      // A 1.0 server does not say when it has cut an answer.
      if (!header.page_frames) question_->over_at = now + std::chrono::seconds(2);
    }
  }

  void keep(reply::Frame frame) {
    if (frame.match != summary_.match || frame.scene.index() != summary_.game.index()) return;
    if (question_ && question_->frames_due && --*question_->frames_due == 0) question_.reset();
    if (const int seq = frame.seq; seq / max_page == page_) frames_[seq] = std::move(frame);
  }

  VisitPtr visit_;
  reply::Replay summary_;
  std::optional<Question> question_;
  Time ask_after_;
  int page_ = 0;
  std::map<int, reply::Frame> frames_;  // Of that page.
};

}  // namespace

std::unique_ptr<ReplaySource> ReplaySource::from_file(const platform::Path& path) {
  if (!std::filesystem::is_regular_file(path))
    throw std::runtime_error("There is no file " + path.string() + ".");
  return std::make_unique<FileReplay>(std::make_unique<std::ifstream>(path, std::ios::binary));
}

std::unique_ptr<ReplaySource> ReplaySource::from_server(VisitPtr visit, reply::Replay summary) {
  return std::make_unique<ServerReplay>(std::move(visit), std::move(summary));
}

Export::Export(ReplaySource& source, platform::Path path)
    : source_(source),
      path_(std::move(path)),
      draft_(path_.string() + "." + std::to_string(::getpid()) + ".tmp"),
      file_(std::fopen(draft_.c_str(), "wb"), [](std::FILE* file) { return std::fclose(file); }) {
  if (!file_) platform::throw_errno("Cannot write " + path_.string());
  reply::Replay header = source.summary();
  header.page_frames.reset();
  write(encode(ServerMessage(header)));
}

Export::~Export() { ::unlink(draft_.c_str()); }

void Export::write(const std::string& bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) {
    platform::throw_errno("Cannot write " + path_.string());
  }
}

Export::Status Export::advance(Time now) {
  constexpr int slice = 500;
  for (int count = 0; written_ < source_.summary().frames; ++written_) {
    if (++count > slice) return Status::ready;
    const auto frame = source_.frame(written_, now);
    if (!frame) return Status::waiting;
    write(encode(ServerMessage(*frame)));
  }
  if (std::fflush(file_.get()) != 0 || !platform::sync_to_disk(::fileno(file_.get())))
    platform::throw_errno("Cannot write " + path_.string());
  platform::rename_file(draft_, path_);
  return Status::done;
}

}  // namespace parlor::tui
