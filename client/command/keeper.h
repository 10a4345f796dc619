/* A keeper is a helper process that starts one program at a time and ends all that it leaves
 * behind. Only program.c uses it. Any thread, and each keeper by one thread at a time.
 *
 * It is a process so that orphans, even those that left their session, become its children and no
 * one else's, and so that it can tidy up after us however we end: it sees its socket close. */
#ifndef CLIENT_COMMAND_KEEPER_H
#define CLIENT_COMMAND_KEEPER_H

#include <stdbool.h>
#include <sys/types.h>

enum { KEEPER_STREAMS = 3, KEEPER_MAX_PROCESSES = 256 };

typedef struct {
    int status;           /* as from waitpid */
    bool was_stopped;     /* by keeper_finish, so that the status says nothing */
    bool had_too_many;    /* it was ended for having over KEEPER_MAX_PROCESSES */
    unsigned left_behind; /* processes that outlived it */
} keeper_report;

/* Starts the words, which end with NULL, on copies of the streams. Returns the keeper's socket,
 * which is readable once the program and all that it started are gone; or -1, with errno. */
int keeper_start(const char *const *words, const int streams[KEEPER_STREAMS], pid_t *leader);

/* Ends the program if it still runs, and gives up the socket. */
keeper_report keeper_finish(int keeper);

#endif
