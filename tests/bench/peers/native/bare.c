// Bare sockets: pairs connections and, once both have sent a line, writes a fixed line to both.
#include <arpa/inet.h>
#include <err.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

enum { MAX_FDS = 20000, BATCH = 512, STATE_BYTES = 400, LIFETIME_SECONDS = 300 };

static struct {
  int partner, moved;
} players[MAX_FDS];  // partner 0 means none
static int unpaired;
static char state[STATE_BYTES];

static void watch(int poller, int fd) {
  struct epoll_event event = {.events = EPOLLIN, .data.fd = fd};
  if (epoll_ctl(poller, EPOLL_CTL_ADD, fd, &event)) err(1, "epoll_ctl");
}

static void admit(int poller, int listener) {
  int fd = accept4(listener, nullptr, nullptr, SOCK_NONBLOCK), on = 1;
  if (fd < 0 || fd >= MAX_FDS) err(1, "accept");
  setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  watch(poller, fd);
  players[fd].moved = 0;
  players[fd].partner = unpaired;
  if (unpaired) players[unpaired].partner = fd;
  unpaired = unpaired ? 0 : fd;
}

static void serve(int fd) {
  char input[256];
  int partner = players[fd].partner;
  ssize_t size = recv(fd, input, sizeof input, 0);
  if (size <= 0) {
    if (partner) players[partner].partner = 0;
    if (unpaired == fd) unpaired = 0;
    close(fd);
    return;
  }
  if (input[size - 1] == '\n') players[fd].moved = 1;
  if (!partner || !players[fd].moved || !players[partner].moved) return;
  players[fd].moved = players[partner].moved = 0;
  send(partner, state, sizeof state, MSG_NOSIGNAL);
  send(fd, state, sizeof state, MSG_NOSIGNAL);
}

int main(void) {
  alarm(LIFETIME_SECONDS);
  memset(state, 'x', sizeof state);
  state[sizeof state - 1] = '\n';

  struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
  socklen_t length = sizeof address;
  int listener = socket(AF_INET, SOCK_STREAM, 0), poller = epoll_create1(0);
  if (bind(listener, (struct sockaddr*)&address, length) || listen(listener, SOMAXCONN) ||
      getsockname(listener, (struct sockaddr*)&address, &length))
    err(1, "listen");
  watch(poller, listener);
  printf("{\"port\":%d}\n", ntohs(address.sin_port));
  fflush(stdout);

  for (;;) {
    struct epoll_event events[BATCH];
    int count = epoll_wait(poller, events, BATCH, -1);
    for (int i = 0; i < count; i++) {
      if (events[i].data.fd == listener)
        admit(poller, listener);
      else
        serve(events[i].data.fd);
    }
  }
}
