#include "server/hall/player.h"

#include "common/base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const adjectives[] = {
    "Agile",   "Amber",   "Bold",     "Brave",    "Breezy",  "Bright",   "Brisk",   "Calm",
    "Cheery",  "Clever",  "Cosmic",   "Cosy",     "Curious", "Dapper",   "Daring",  "Dazzling",
    "Eager",   "Earnest", "Fair",     "Fearless", "Fleet",   "Friendly", "Gallant", "Gentle",
    "Glad",    "Golden",  "Graceful", "Grand",    "Happy",   "Hardy",    "Helpful", "Honest",
    "Hopeful", "Jaunty",  "Jolly",    "Keen",     "Kind",    "Lively",   "Loyal",   "Lucky",
    "Merry",   "Mighty",  "Modest",   "Nimble",   "Noble",   "Patient",  "Plucky",  "Polite",
    "Quick",   "Quiet",   "Radiant",  "Ready",    "Serene",  "Sharp",    "Silver",  "Smart",
    "Snappy",  "Steady",  "Sunny",    "Swift",    "Tidy",    "Valiant",  "Wise",    "Witty"};

static const char *const animals[] = {
    "Alpaca",   "Antelope", "Badger",   "Bison",   "Camel",   "Caribou", "Cheetah", "Condor",
    "Crane",    "Cricket",  "Dolphin",  "Dove",    "Eagle",   "Egret",   "Elk",     "Falcon",
    "Finch",    "Firefly",  "Flamingo", "Fox",     "Gazelle", "Gecko",   "Giraffe", "Hare",
    "Hedgehog", "Heron",    "Ibex",     "Ibis",    "Jaguar",  "Kestrel", "Kiwi",    "Koala",
    "Lark",     "Leopard",  "Lion",     "Llama",   "Lynx",    "Magpie",  "Marmot",  "Meerkat",
    "Moose",    "Narwhal",  "Newt",     "Ocelot",  "Octopus", "Orca",    "Osprey",  "Otter",
    "Owl",      "Panda",    "Parrot",   "Pelican", "Penguin", "Puffin",  "Quail",   "Rabbit",
    "Raven",    "Robin",    "Salmon",   "Seal",    "Sparrow", "Tiger",   "Toucan",  "Wombat"};

enum { FIRST_NUMBER = 20, NUMBERS = 48, DIGITS_USED = 8 };

void player_key(const char *run_id, const char *secret, char key[PLAYER_KEY_SIZE]) {
    digest *hash = digest_new();
    digest_add(hash, run_id, strlen(run_id) + 1);
    digest_add(hash, secret, strlen(secret));
    digest_finish(hash, key);
}

void player_name(const char *key, char name[PLAYER_NAME_SIZE]) {
    char digits[DIGITS_USED + 1] = {0};
    memcpy(digits, key, DIGITS_USED);
    unsigned long draw = strtoul(digits, NULL, 16);
    const char *adjective = adjectives[draw % COUNT_OF(adjectives)];
    draw /= COUNT_OF(adjectives);
    const char *animal = animals[draw % COUNT_OF(animals)];
    draw /= COUNT_OF(animals);
    snprintf(name, PLAYER_NAME_SIZE, "%s %s %lu", adjective, animal, FIRST_NUMBER + draw % NUMBERS);
}
