#include "link.h"

#include <arpa/inet.h>
#include <err.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void write_all(Link* link, const void* bytes, size_t size) {
  ssize_t sent = link->tls ? SSL_write(link->tls, bytes, size) : send(link->fd, bytes, size, 0);
  if (sent != (ssize_t)size) errx(1, "cannot send");
}

static void start_tls(Link* link) {
  static SSL_CTX* context;
  if (!context) context = SSL_CTX_new(TLS_client_method());
  link->tls = SSL_new(context);
  SSL_set_fd(link->tls, link->fd);
  // One system call a record. A turn is one record, so none hides from epoll.
  SSL_set_read_ahead(link->tls, 1);
  if (SSL_connect(link->tls) != 1) errx(1, "the TLS handshake failed");
}

static void start_websocket(Link* link, int port) {
  dprintf(link->fd,
          "GET /ws HTTP/1.1\r\nHost: 127.0.0.1:%d\r\nOrigin: http://127.0.0.1:%d\r\n"
          "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
          "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n",
          port, port);
  while (!memmem(link->input, link->end, "\r\n\r\n", 4)) link_read(link);
  if (strncmp(link->input, "HTTP/1.1 101", 12)) errx(1, "no WebSocket: %s", link->input);
  link->end = 0;
}

Link* link_open(int port, Carrier carrier) {
  struct sockaddr_in address = {
      .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
  Link* link = calloc(1, sizeof *link);
  if (!link) err(1, "calloc");
  link->carrier = carrier;
  link->fd = socket(AF_INET, SOCK_STREAM, 0);
  int on = 1;
  if (connect(link->fd, (struct sockaddr*)&address, sizeof address) ||
      setsockopt(link->fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on))
    err(1, "connect");
  if (carrier == TLS) start_tls(link);
  if (carrier == WEBSOCKET) start_websocket(link, port);
  return link;
}

void link_close(Link* link) {
  SSL_free(link->tls);
  close(link->fd);
  free(link);
}

void link_send(Link* link, const char* line) {
  static const unsigned char mask[4] = {0x12, 0x34, 0x56, 0x78};
  unsigned char out[512];
  size_t length = strlen(line), size = 0;
  if (length > sizeof out - 8) errx(1, "too long: %s", line);
  if (link->carrier != WEBSOCKET) {
    memcpy(out, line, length);
    out[length] = '\n';
    write_all(link, out, length + 1);
    return;
  }
  out[size++] = 0x81;  // A whole text message.
  out[size++] = 0x80 | (length < 126 ? length : 126);
  if (length >= 126) {
    out[size++] = length >> 8;
    out[size++] = length & 0xff;
  }
  for (size_t i = 0; i < 4; i++) out[size++] = mask[i];
  for (size_t i = 0; i < length; i++) out[size++] = line[i] ^ mask[i % 4];
  write_all(link, out, size);
}

void link_read(Link* link) {
  memmove(link->input, link->input + link->start, link->end - link->start);
  link->end -= link->start;
  link->start = 0;
  char* space = link->input + link->end;
  size_t room = sizeof link->input - 1 - link->end;
  if (room == 0) errx(1, "the server sent too long a line");
  ssize_t size = link->tls ? SSL_read(link->tls, space, room) : recv(link->fd, space, room, 0);
  if (size <= 0) errx(1, "the server closed a connection");
  link->end += size;
}

const char* link_line(Link* link) {
  static char line[sizeof link->input];
  const unsigned char* unread = (unsigned char*)link->input + link->start;
  size_t size = link->end - link->start, header = 0, trailer = 0, length;
  if (link->carrier == WEBSOCKET) {
    if (size < 4) return nullptr;
    if (unread[0] != 0x81 || unread[1] > 126) errx(1, "not a short text frame");
    header = unread[1] == 126 ? 4 : 2;
    length = unread[1] == 126 ? unread[2] << 8 | unread[3] : unread[1];
    if (size < header + length) return nullptr;
  } else {
    const unsigned char* newline = memchr(unread, '\n', size);
    if (!newline) return nullptr;
    length = newline - unread;
    trailer = 1;
  }
  memcpy(line, unread + header, length);
  line[length] = 0;
  link->start += header + length + trailer;
  return line;
}
