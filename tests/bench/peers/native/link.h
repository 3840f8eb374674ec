// One connection to a server on loopback, which carries lines in any of three ways.
#pragma once

#include <openssl/ssl.h>

typedef enum { PLAIN, WEBSOCKET, TLS } Carrier;

typedef struct {
  int fd;
  Carrier carrier;
  SSL* tls;
  size_t start, end;  // What is unread in `input`.
  char input[16384];
} Link;

// These end the program if anything fails.
Link* link_open(int port, Carrier carrier);
void link_close(Link* link);
// A short line, with no newline.
void link_send(Link* link, const char* line);
// Waits for more input.
void link_read(Link* link);
// The next whole line that has been read, or null. It lasts until the next call of this function.
const char* link_line(Link* link);
