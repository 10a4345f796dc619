/* The server's one port, from both sides. Main thread. */
#ifndef SERVER_PORT_H
#define SERVER_PORT_H

#include "server/settings.h"

/* A listening socket, or -1. Replaces a port of 0 by the one that the system chose. */
int port_listen(settings *flags, problem *error);

/* Writes the address that a browser on this machine can open. */
void port_describe(const settings *flags, char *url, size_t size);

/* Whether a server there answers /healthz with 200. */
bool port_is_healthy(const settings *flags, problem *error);

#endif
