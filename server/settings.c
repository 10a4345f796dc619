#include "server/settings.h"

#include "common/base/memory.h"
#include "common/maze/maze.h"
#include "server/log.h"
#include "server/memory_plan.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <sched.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#define KIB (UINT64_C(1) << 10)
#define MIB (UINT64_C(1) << 20)
#define GIB (UINT64_C(1) << 30)
#define PIB (UINT64_C(1) << 50)
#define AT(member) offsetof(settings, member)

typedef enum { TEXT, COUNT, BYTES } flag_kind;

typedef struct {
    const char *name;
    flag_kind kind;
    size_t offset;
    uint64_t min, max;
    const char *summary;
} flag;

static const flag table[] = {
    {"host", TEXT, AT(host), 0, 0, "Address to listen on; 0.0.0.0 or :: lets other machines in"},
    {"port", COUNT, AT(port), 0, 65535, "Port for the page, REST and websockets; 0 picks one"},
    {"database", TEXT, AT(database), 0, 0, "An SQLite file, or a postgres:// URL"},
    {"public-url", TEXT, AT(public_url), 0, 0,
     "What links start with; without it they are relative"},
    {"memory", BYTES, AT(memory), MIN_MEMORY_BYTES, PIB,
     "All that the server may take; the limits below follow from it"},
    {"workers", COUNT, AT(workers), 0, 256, "Threads for heavy work; 0 is one a core, up to 8"},
    {"log-level", TEXT, AT(log_level), 0, 0, "debug, info, warn or error"},
    {"retention-days", COUNT, AT(retention_days), 0, 36500,
     "Delete what is unchanged for this long; 0 keeps everything"},
    {"shutdown-seconds", COUNT, AT(shutdown_seconds), 1, 3600,
     "How long work may go on after SIGTERM"},
    {"api-key", TEXT, AT(api_key), 0, 0, "Key needed to store mazes and make runs"},
    {"allowed-origins", TEXT, AT(allowed_origins), 0, 0,
     "Other sites that may open streams: a comma list, or *"},
    {"trusted-proxies", COUNT, AT(trusted_proxies), 0, 16,
     "Proxies in front, whose X-Forwarded-For is believed"},
    {"max-body-bytes", BYTES, AT(max_body_bytes), 1, GIB, "Size of one request body"},
    {"max-parsed-bytes", BYTES, AT(max_parsed_bytes), 1, PIB,
     "Memory for one JSON body once it is parsed"},
    {"max-json-depth", COUNT, AT(limits.json_depth), 1, 1024, "Nesting of a JSON body"},
    {"max-cells", COUNT, AT(limits.cells), 1, MAZE_MAX_CELLS, "Cells in a maze"},
    {"max-trace-cells", COUNT, AT(limits.trace_cells), 1, MAZE_MAX_CELLS,
     "Cells in a maze that is watched"},
    {"max-pixels", COUNT, AT(limits.pixels), 1, GIB, "Pixels in an image that is read or drawn"},
    {"max-trace-events", COUNT, AT(limits.trace_events), 1, GIB, "Events recorded for one trace"},
    {"max-work", COUNT, AT(limits.work), 1, PIB, "Events of work for a request with no trace"},
    {"max-costly-per-minute", COUNT, AT(max_costly_per_minute), 1, 60000000,
     "Writes, and 50 ms slices of heavy work, for one address"},
    {"max-message-bytes", BYTES, AT(max_message_bytes), 1, MIB, "Size of a message from a viewer"},
    {"max-messages-per-second", COUNT, AT(max_messages_per_second), 1, MIB,
     "Messages from one viewer"},
    {"idle-seconds", COUNT, AT(idle_seconds), 1, 86400,
     "Until a slow or silent connection is closed"},
    {"max-buffered-bytes", BYTES, AT(max_buffered_bytes), 1, PIB,
     "Memory for all request bodies and answers in flight"},
    {"max-cache-bytes", BYTES, AT(max_cache_bytes), 1, PIB, "Memory for traces and decoded mazes"},
    {"max-snapshot-bytes", BYTES, AT(max_snapshot_bytes), 1, PIB,
     "Memory for snapshots on their way to viewers"},
    {"max-store-bytes", BYTES, AT(max_store_bytes), 1, PIB, "Size of the stored mazes and runs"},
    {"max-queued-jobs", COUNT, AT(max_queued_jobs), 1, MIB,
     "Heavy requests that wait for a worker"},
    {"max-connections", COUNT, AT(max_connections), 1, MIB, "Open HTTP connections"},
    {"max-viewers", COUNT, AT(max_viewers), 1, MIB, "Open websockets"},
    {"max-players", COUNT, AT(max_players), 1, MIB, "Players in one round"},
};

/* For --help: each stands before the flag that it names. */
static const char *const headings[][2] = {
    {"host", "Serving"},
    {"api-key", "Access"},
    {"max-body-bytes", "Limits on one request"},
    {"max-costly-per-minute", "Limits on one client"},
    {"max-buffered-bytes", "Limits on the whole server"},
};

static const settings defaults = {
    .host = "127.0.0.1",
    .port = 8080,
    .database = "mazecast.db",
    .log_level = "info",
    .limits = LIMITS_DEFAULT,
    .max_body_bytes = 40 * MIB,
    .max_buffered_bytes = 256 * MIB,
    .max_parsed_bytes = 768 * MIB,
    .max_queued_jobs = 2048,
    .max_cache_bytes = GIB,
    .max_snapshot_bytes = 256 * MIB,
    .max_store_bytes = 4 * GIB,
    .max_connections = 8192,
    .max_viewers = 16384,
    .max_players = 5000,
    .max_message_bytes = 4 * KIB,
    .max_messages_per_second = 120,
    .max_costly_per_minute = 1200,
    .idle_seconds = 30,
    .shutdown_seconds = 8,
    .max_work_bytes = UINT64_MAX,
    .max_answer_bytes = UINT64_MAX,
    .max_small_bytes = UINT64_MAX,
    .max_walk_bytes = 32 * MIB,
    .remembered_cells = MIB,
};

static const char size_suffixes[] = "KMG";

static bool parse_number(const char *text, flag_kind kind, uint64_t *number) {
    if (!isdigit((unsigned char)*text)) return false;
    char *end;
    errno = 0;
    *number = strtoull(text, &end, 10);
    if (errno || !*end) return !errno;
    const char *suffix = strchr(size_suffixes, toupper((unsigned char)*end));
    if (kind != BYTES || !suffix || end[1]) return false;
    return !__builtin_mul_overflow(*number, KIB << 10 * (suffix - size_suffixes), number);
}

/* `source` is the flag or the variable, as the user wrote it. */
static bool set(settings *flags, const flag *row, const char *source, const char *text,
                problem *error) {
    void *member = (char *)flags + row->offset;
    if (row->kind == TEXT) {
        /* A script's unset $KEY must not leave the server open without a word. */
        if (!*text && member == &flags->api_key)
            return problem_set(error, PROBLEM_INVALID, "--api-key cannot be empty");
        *(const char **)member = *text ? text : NULL;
        return true;
    }
    uint64_t number;
    if (!parse_number(text, row->kind, &number) || number < row->min || number > row->max)
        return problem_set(error, PROBLEM_INVALID,
                           "%.*s must be a whole number from %" PRIu64 " to %" PRIu64
                           "%s, not \"%.60s\"",
                           (int)strcspn(source, "="), source, row->min, row->max,
                           row->kind == BYTES ? " (K, M or G may follow)" : "", text);
    *(uint64_t *)member = number;
    flags->given |= UINT64_C(1) << (row - table);
    return true;
}

/* An empty variable counts as unset, since that is what compose files pass for one. */
static bool read_variables(settings *flags, problem *error) {
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        char variable[64];
        snprintf(variable, sizeof variable, "MAZECAST_%s", table[i].name);
        for (char *letter = variable; *letter; letter++)
            *letter = *letter == '-' ? '_' : (char)toupper(*letter);
        const char *text = getenv(variable);
        if (text && *text && !set(flags, &table[i], variable, text, error)) return false;
    }
    return true;
}

/* The table's flags, in its order, and then those that take no value. */
static void list_options(struct option *options) {
    for (size_t i = 0; i < COUNT_OF(table); i++)
        *options++ = (struct option){table[i].name, required_argument, NULL, 't'};
    *options++ = (struct option){"help", no_argument, NULL, 'h'};
    *options++ = (struct option){"version", no_argument, NULL, 'v'};
    *options = (struct option){"health-check", no_argument, NULL, 'c'};
}

static bool read_arguments(settings *flags, int argc, char **argv, problem *error) {
    struct option options[COUNT_OF(table) + 4] = {0};
    list_options(options);
    while (optind < argc) {
        const char *argument = argv[optind];
        int index = -1, length = (int)strcspn(argument, "=");
        int found = getopt_long(argc, argv, "+:h", options, &index);
        if (found == ':') return problem_set(error, PROBLEM_INVALID, "%s needs a value", argument);
        /* An abbreviation that works today would break when a flag is added. */
        bool abbreviated = index >= 0 && (int)strlen(options[index].name) != length - 2;
        if (found == '?' || found < 0 || abbreviated)
            return problem_set(error, PROBLEM_INVALID, "unknown flag \"%.*s\"; --help lists them",
                               length, argument);
        if (found == 't' && !set(flags, &table[index], argument, optarg, error)) return false;
        flags->help |= found == 'h';
        flags->version |= found == 'v';
        flags->health_check |= found == 'c';
    }
    return true;
}

static bool is_web_address(const char *text) {
    for (const char *letter = text; *letter; letter++)
        if (*letter <= ' ' || *letter > '~' || strchr("?#\"<>", *letter)) return false;
    const char *rest = strncmp(text, "http://", 7) == 0    ? text + 7
                       : strncmp(text, "https://", 8) == 0 ? text + 8
                                                           : "";
    return *rest && *rest != '/';
}

static bool are_origins(const char *list) {
    char *copy = xstrdup(list), *rest = NULL;
    bool valid = true;
    for (char *one = strtok_r(copy, ", ", &rest); one; one = strtok_r(NULL, ", ", &rest))
        valid = valid && (!strcmp(one, "*") || !strcmp(one, "null") || strstr(one, "://"));
    free(copy);
    return valid;
}

static bool check(const settings *flags, problem *error) {
    if (!flags->host || !flags->database)
        return problem_set(error, PROBLEM_INVALID, "--host and --database cannot be empty");
    if (!flags->log_level || log_level_named(flags->log_level) < 0)
        return problem_set(error, PROBLEM_INVALID,
                           "--log-level must be debug, info, warn or error");
    if (flags->public_url && !is_web_address(flags->public_url))
        return problem_set(error, PROBLEM_INVALID,
                           "--public-url must be like https://example.org/mazes, not \"%.60s\"",
                           flags->public_url);
    if (flags->allowed_origins && !are_origins(flags->allowed_origins))
        return problem_set(error, PROBLEM_INVALID,
                           "--allowed-origins must be * or a list like "
                           "https://example.org,http://localhost:3000");
    if (flags->max_buffered_bytes < flags->max_body_bytes)
        return problem_set(error, PROBLEM_INVALID,
                           "--max-buffered-bytes must be at least --max-body-bytes");
    return true;
}

static uint64_t default_workers(uint64_t memory) {
    cpu_set_t cores;
    uint64_t count =
        sched_getaffinity(0, sizeof cores, &cores) == 0 ? LESSER(CPU_COUNT(&cores), 8) : 2;
    return memory ? LESSER(count, memory_plan_workers(memory)) : count;
}

static bool is_given(const settings *flags, size_t offset) {
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (table[i].offset == offset) return flags->given >> i & 1;
    return false;
}

static void follow_memory(settings *flags, bool may_rise) {
    settings asked = *flags;
    memory_plan(flags, may_rise);
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (is_given(flags, table[i].offset) && table[i].offset != AT(workers))
            memcpy((char *)flags + table[i].offset, (char *)&asked + table[i].offset,
                   sizeof(uint64_t));
    /* A limit that was planned makes way for one that was given. */
    if (!is_given(flags, AT(max_buffered_bytes)))
        flags->max_buffered_bytes = GREATER(flags->max_buffered_bytes, flags->max_body_bytes);
    else if (!is_given(flags, AT(max_body_bytes)))
        flags->max_body_bytes = LESSER(flags->max_body_bytes, flags->max_buffered_bytes);
    flags->planned_bytes = memory_plan_settle(flags);
}

bool settings_read(settings *flags, int argc, char **argv, problem *error) {
    *flags = defaults;
    if (!read_variables(flags, error) || !read_arguments(flags, argc, argv, error)) return false;
    bool is_own_figure = flags->memory;
    uint64_t container = container_memory("");
    if (!is_own_figure && container) flags->memory = GREATER(container, MIN_MEMORY_BYTES);
    if (!flags->workers) flags->workers = default_workers(flags->memory);
    if (flags->memory) follow_memory(flags, is_own_figure);
    return check(flags, error);
}

static void print_default(const flag *row, FILE *out) {
    const void *member = (const char *)&defaults + row->offset;
    if (row->kind == TEXT) {
        if (*(const char *const *)member)
            fprintf(out, " (default %s)", *(const char *const *)member);
        return;
    }
    uint64_t number = *(const uint64_t *)member;
    if (number < row->min) return;
    char suffix[2] = "";
    for (const char *next = size_suffixes; row->kind == BYTES && *next && number % KIB == 0;
         next++) {
        number /= KIB;
        suffix[0] = *next;
    }
    fprintf(out, " (default %" PRIu64 "%s)", number, suffix);
}

void settings_print_help(FILE *out) {
    static const char *const placeholders[] = {[TEXT] = "TEXT", [COUNT] = "N", [BYTES] = "SIZE"};
    fputs("Usage: mazecast-server [FLAG VALUE]...\n\n"
          "Serves the Mazecast page, its REST API and its streams on one port.\n"
          "Each flag with a value is also a variable: --public-url is MAZECAST_PUBLIC_URL.\n"
          "A SIZE is in bytes, or ends in K, M or G.\n"
          "--memory, or else a container's limit, changes the defaults to fit. A flag that is "
          "given wins.\n",
          out);
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        for (size_t k = 0; k < COUNT_OF(headings); k++)
            if (strcmp(headings[k][0], table[i].name) == 0) fprintf(out, "\n%s:\n", headings[k][1]);
        fprintf(out, "  --%s %s", table[i].name, placeholders[table[i].kind]);
        print_default(&table[i], out);
        fprintf(out, "\n      %s\n", table[i].summary);
    }
    fputs("\nIn place of serving:\n"
          "  --health-check\n      Ask the server on --host and --port for /healthz, and exit 0 or "
          "1\n"
          "  --version\n      Print the version\n"
          "  --help\n      Print this\n",
          out);
}
