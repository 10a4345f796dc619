#include "tests/support/unit.h"

#include "server/http/rate_limit.h"

#include <arpa/inet.h>

static void an_allowance_refills_evenly_and_can_go_into_debt(void **unused) {
    (void)unused;
    const int64_t second = 1000000;
    rate_limit *limit = rate_limit_new(6);
    struct in6_addr address;
    inet_pton(AF_INET6, "::ffff:192.0.2.1", &address);
    rate_account account = rate_limit_account(limit, &address, false);
    for (int i = 0; i < 6; i++)
        assert_int_equal(rate_limit_take(limit, account, 0), 0);
    assert_int_equal(rate_limit_take(limit, account, 0), 10);
    assert_int_equal(rate_limit_take(limit, rate_limit_account(limit, &address, true), 0), 0);
    assert_int_equal(rate_limit_take(limit, account, 10 * second - 1), 1);
    assert_int_equal(rate_limit_take(limit, account, 10 * second), 0);
    rate_limit_adjust(limit, account, 12, 10 * second);
    assert_int_equal(rate_limit_take(limit, account, 10 * second), 130);
    rate_limit_free(limit);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_allowance_refills_evenly_and_can_go_into_debt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
