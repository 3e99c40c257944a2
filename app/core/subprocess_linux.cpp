#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <future>
#include <system_error>
#include <thread>
#include <utility>

#include "core/subprocess.h"

namespace spindrift {
namespace {

int wait_for(int id) {
  int status = 0;
  while (waitpid(id, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  return pointers;
}

std::string read_messages(int socket) {
  std::string messages;
  std::array<char, Child::longest_messages> piece{};
  for (ssize_t got = 0; (got = read(socket, piece.data(), piece.size())) != 0;) {
    if (got < 0 && errno != EINTR) break;
    if (got > 0 && messages.size() < piece.size()) messages.append(piece.data(), got);
  }
  return messages;
}

// One socket carries its input and its messages. Unlike a pipe, it can break without a signal,
// which would end a program that has loaded the library.
class Spawned final : public Child {
 public:
  explicit Spawned(std::vector<std::string> words) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
      throw std::system_error(errno, std::generic_category());
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
      posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
    const int error =
        posix_spawnp(&id_, words[0].c_str(), &actions, nullptr, pointers_to(words).data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    socket_ = ends[0];
    if (error != 0) {
      close(socket_);
      throw std::system_error(error, std::generic_category());
    }
    messages_ = std::async(std::launch::async, read_messages, socket_);
  }

  ~Spawned() override {
    if (id_ != 0) {
      kill(id_, SIGKILL);
      wait_for(id_);
    }
    // Its own children may still hold the other end.
    shutdown(socket_, SHUT_RDWR);
    if (messages_.valid()) messages_.wait();
    close(socket_);
  }

  bool send(std::span<const std::byte> bytes) override {
    while (!bytes.empty()) {
      const ssize_t sent = ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
      if (sent < 0 && errno != EINTR) return false;
      if (sent > 0) bytes = bytes.subspan(sent);
    }
    return true;
  }

  bool wait(std::string& messages) override {
    shutdown(socket_, SHUT_WR);
    messages = messages_.get();
    return wait_for(std::exchange(id_, 0)) == 0;
  }

 private:
  pid_t id_ = 0;
  int socket_ = -1;
  std::future<std::string> messages_;
};

}  // namespace

std::unique_ptr<Child> Child::start(std::vector<std::string> words) {
  return std::make_unique<Spawned>(std::move(words));
}

bool start_editor(std::vector<std::string> editor, const std::filesystem::path& path) {
  if (editor.empty()) editor = {"xdg-open"};
  editor.push_back(path.string());
  pid_t id = 0;
  if (posix_spawnp(&id, editor[0].c_str(), nullptr, nullptr, pointers_to(editor).data(), environ) !=
      0)
    return false;
  std::thread(wait_for, id).detach();
  return true;
}

}  // namespace spindrift
