#include "client/command/keeper.h"

#include "client/command/terminal.h"
#include "common/base/buffer.h"
#include "common/base/memory.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_COMMAND_BYTES = 1 << 16, MAX_WORDS = 4096, MAX_IDLE = 256, CENSUS_MS = 200 };
enum { OWNER = 3 };       /* the keeper's end of its socket */
#define GRACE_SECONDS 0.5 /* for helpers that end by themselves just after the program */

typedef union {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(sizeof(int[KEEPER_STREAMS]))];
} stream_parcel;

typedef struct {
    int failure; /* an error number */
    pid_t leader;
} launch;

/* In the keeper. */

typedef struct {
    pid_t parent, group, session;
} lineage;

static bool read_lineage(const char *pid, lineage *found) {
    char path[sizeof "/proc//stat" + NAME_MAX], text[512];
    snprintf(path, sizeof path, "/proc/%s/stat", pid);
    int file = *pid >= '1' && *pid <= '9' ? open(path, O_RDONLY) : -1;
    if (file < 0) return false;
    ssize_t size = read(file, text, sizeof text - 1);
    close(file);
    text[GREATER(size, 0)] = '\0';
    const char *after_name = strrchr(text, ')');
    return after_name && sscanf(after_name, ") %*c %d %d %d", &found->parent, &found->group,
                                &found->session) == 3;
}

/* Counts our children and the processes in the session, and sends the signal (0 is none) to each
 * child's whole group, which a loop of forks cannot outrun. */
static unsigned visit_family(pid_t session, int signal_number) {
    DIR *all = opendir("/proc");
    if (!all) return 0;
    unsigned count = 0;
    pid_t self = getpid();
    lineage one;
    for (const struct dirent *entry; (entry = readdir(all));) {
        if (!read_lineage(entry->d_name, &one)) continue;
        count += one.parent == self || one.session == session;
        if (one.parent == self) kill(-one.group, signal_number);
    }
    closedir(all);
    return count;
}

/* Collects the children that have ended. False once there are no others. */
static bool reap(pid_t leader, keeper_report *report, bool *leader_ended) {
    pid_t ended;
    for (int status; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
        if (ended != leader) continue;
        report->status = status;
        *leader_ended = true;
    }
    return ended == 0;
}

/* Waits for a child to end, or with `hears_owner` for the owner. True if the owner spoke. */
static bool await(int endings, bool hears_owner) {
    struct pollfd watched[] = {{endings, POLLIN, 0}, {hears_owner ? OWNER : -1, POLLIN, 0}};
    struct signalfd_siginfo ending;
    poll(watched, COUNT_OF(watched), CENSUS_MS);
    return (watched[0].revents && read(endings, &ending, sizeof ending) < 0) || watched[1].revents;
}

static keeper_report watch_over(pid_t leader, int endings) {
    keeper_report report = {0};
    bool ended = false, told = false;
    double now = seconds_now(), census = now + CENSUS_MS / 1e3, grace = now + GRACE_SECONDS;
    while (!told && !report.had_too_many && !(ended && now > grace)) {
        told = await(endings, true);
        now = seconds_now();
        if (!ended) grace = now + GRACE_SECONDS;
        if (!reap(leader, &report, &ended)) return report;
        if (now < census) continue;
        report.had_too_many = visit_family(leader, 0) > KEEPER_MAX_PROCESSES;
        census = now + CENSUS_MS / 1e3;
    }
    report.was_stopped = !ended;
    if (ended) report.left_behind = visit_family(leader, 0);
    if (!ended) kill(-leader, SIGKILL);
    /* Each death hands us the next generation. */
    while ((ended || !await(endings, false)) && reap(leader, &report, &ended) &&
           visit_family(leader, SIGKILL))
        await(endings, false);
    return report;
}

/* The program gets a session of its own, and so no terminal. Returns an error number. */
static int spawn(char *const *words, const int *streams, pid_t *leader) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (int i = 0; i < KEEPER_STREAMS; i++)
        posix_spawn_file_actions_adddup2(&files, streams[i], i);
    posix_spawnattr_t settings;
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_init(&settings);
    posix_spawnattr_setsigmask(&settings, &none);
    posix_spawnattr_setflags(&settings, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);
    int failure =
        words[0] ? posix_spawnp(leader, words[0], &files, &settings, words, environ) : ENOENT;
    posix_spawnattr_destroy(&settings);
    posix_spawn_file_actions_destroy(&files);
    return failure;
}

/* Obeys one message. False once the owner has gone. */
static bool serve(int endings) {
    static char text[MAX_COMMAND_BYTES], *words[MAX_WORDS + 1];
    stream_parcel parcel;
    struct msghdr message = {.msg_iov = &(struct iovec){text, sizeof text},
                             .msg_iovlen = 1,
                             .msg_control = &parcel,
                             .msg_controllen = sizeof parcel};
    ssize_t size = recvmsg(OWNER, &message, MSG_CMSG_CLOEXEC);
    if (size <= 0) return false;
    if (!message.msg_controllen) return true; /* the order to stop, which has been obeyed */

    int streams[KEEPER_STREAMS];
    memcpy(streams, CMSG_DATA(&parcel.header), sizeof streams);
    size_t count = 0;
    for (char *word = text; word < text + size; word += strlen(word) + 1)
        words[count++] = word;
    words[count] = NULL;
    pid_t leader = 0;
    int failure = spawn(words, streams, &leader);
    for (int i = 0; i < KEEPER_STREAMS; i++)
        close(streams[i]);
    send(OWNER, &(launch){failure, leader}, sizeof(launch), MSG_NOSIGNAL);
    if (failure) return true;
    keeper_report report = watch_over(leader, endings);
    send(OWNER, &report, sizeof report, MSG_NOSIGNAL);
    return true;
}

static _Noreturn void keep(int owner) {
    /* Standard error stays open, so whoever waits for our output also waits for the tidying. */
    dup2(owner, OWNER);
    fcntl(OWNER, F_SETFD, FD_CLOEXEC);
    closefrom(OWNER + 1);
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    signal(SIGCHLD, SIG_DFL);
    sigset_t signals;
    sigfillset(&signals);
    sigprocmask(SIG_SETMASK, &signals, NULL);
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    int endings = signalfd(-1, &signals, SFD_CLOEXEC);
    while (serve(endings))
        continue;
    _exit(0);
}

/* In the owner. Keepers are used again, since forking costs more than a quick program does. */

static pthread_mutex_t idle_lock = PTHREAD_MUTEX_INITIALIZER;
static int idle[MAX_IDLE];
static size_t idle_count;

static int hire(void) {
    pthread_mutex_lock(&idle_lock);
    int keeper = idle_count ? idle[--idle_count] : -1;
    pthread_mutex_unlock(&idle_lock);
    if (keeper >= 0) return keeper;

    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) return -1;
    pid_t child = fork();
    if (child == 0) keep(ends[1]);
    close(ends[1]);
    if (child > 0) return ends[0];
    close(ends[0]);
    return -1;
}

static void rest(int keeper) {
    pthread_mutex_lock(&idle_lock);
    if (idle_count < MAX_IDLE)
        idle[idle_count++] = keeper;
    else
        close(keeper);
    pthread_mutex_unlock(&idle_lock);
}

static bool hear(int keeper, void *answer, size_t size) {
    return TEMP_FAILURE_RETRY(recv(keeper, answer, size, 0)) == (ssize_t)size;
}

static launch order(int keeper, const char *const *words, const int *streams) {
    buffer text = {0};
    size_t count = 0;
    for (; words[count]; count++)
        buffer_add(&text, words[count], strlen(words[count]) + 1);
    stream_parcel parcel = {.bytes = {0}};
    parcel.header.cmsg_len = CMSG_LEN(sizeof(int[KEEPER_STREAMS]));
    parcel.header.cmsg_level = SOL_SOCKET;
    parcel.header.cmsg_type = SCM_RIGHTS;
    memcpy(CMSG_DATA(&parcel.header), streams, sizeof(int[KEEPER_STREAMS]));
    struct msghdr message = {.msg_iov = &(struct iovec){text.data, text.size},
                             .msg_iovlen = 1,
                             .msg_control = &parcel,
                             .msg_controllen = sizeof parcel};
    launch heard = {.failure = E2BIG};
    if (count <= MAX_WORDS && text.size <= MAX_COMMAND_BYTES &&
        (sendmsg(keeper, &message, MSG_NOSIGNAL) < 0 || !hear(keeper, &heard, sizeof heard)))
        heard.failure = ECHILD;
    buffer_free(&text);
    return heard;
}

int keeper_start(const char *const *words, const int streams[KEEPER_STREAMS], pid_t *leader) {
    int keeper = hire();
    if (keeper < 0) return -1;
    launch heard = order(keeper, words, streams);
    int failure = heard.failure;
    *leader = heard.leader;
    if (!failure) return keeper;
    if (failure == ECHILD)
        close(keeper);
    else
        rest(keeper);
    errno = failure;
    return -1;
}

keeper_report keeper_finish(int keeper) {
    keeper_report report;
    bool has_ended = recv(keeper, &report, sizeof report, MSG_DONTWAIT) == sizeof report;
    if (has_ended ||
        (send(keeper, "", 1, MSG_NOSIGNAL) == 1 && hear(keeper, &report, sizeof report))) {
        rest(keeper);
        return report;
    }
    close(keeper);
    return (keeper_report){.status = W_EXITCODE(0, SIGKILL)}; /* someone killed the keeper */
}
