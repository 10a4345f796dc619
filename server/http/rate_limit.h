/* For each address, an allowance, which refills evenly over a minute and can be spent at once, and
 * a count of its waiting jobs. Its memory is fixed: addresses share an account only by rare chance.
 * Any thread. */
#ifndef SERVER_HTTP_RATE_LIMIT_H
#define SERVER_HTTP_RATE_LIMIT_H

#include <netinet/in.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct rate_limit rate_limit;
typedef uint32_t rate_account;

rate_limit *rate_limit_new(uint64_t per_minute);
void rate_limit_free(rate_limit *limit);

/* IPv4 comes mapped into IPv6. All of an IPv6 /64 is one address. Each has a `second` account. */
rate_account rate_limit_account(const rate_limit *limit, const struct in6_addr *address,
                                bool second);

/* Takes one and returns 0, or returns the seconds until it could. */
unsigned rate_limit_take(rate_limit *limit, rate_account account, int64_t now_us);

/* Takes more, even into debt, or gives some back. */
void rate_limit_adjust(rate_limit *limit, rate_account account, int64_t count, int64_t now_us);

/* The seconds until the account is out of debt, or 0. */
unsigned rate_limit_debt(rate_limit *limit, rate_account account, int64_t now_us);

/* Counts one more waiting job, unless there are `most` already; and one fewer. */
bool rate_limit_enter_queue(rate_limit *limit, rate_account account, uint64_t most);
void rate_limit_leave_queue(rate_limit *limit, rate_account account);

#endif
