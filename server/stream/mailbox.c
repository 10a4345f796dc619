#include "server/stream/mailbox.h"

#include "common/base/memory.h"

#include <poll.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <unistd.h>

bool mailbox_open(mailbox *box) {
    *box = (mailbox){.end = &box->first};
    pthread_mutex_init(&box->lock, NULL);
    box->bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    return box->bell >= 0;
}

void mailbox_close(mailbox *box) {
    if (box->bell >= 0) close(box->bell);
    pthread_mutex_destroy(&box->lock);
}

void mailbox_post(mailbox *box, const letter *news) {
    letter *copy = xmemdup(news, 1, sizeof *news);
    copy->next = NULL;
    pthread_mutex_lock(&box->lock);
    if (!box->first) eventfd_write(box->bell, 1);
    *box->end = copy;
    box->end = &copy->next;
    pthread_mutex_unlock(&box->lock);
}

void mailbox_post_about(mailbox *box, letter news, const char *run_id) {
    if (run_id) snprintf(news.request.run_id, sizeof news.request.run_id, "%s", run_id);
    mailbox_post(box, &news);
}

void mailbox_await(mailbox *box) {
    poll(&(struct pollfd){.fd = box->bell, .events = POLLIN}, 1, -1);
}

letter *mailbox_take(mailbox *box) {
    pthread_mutex_lock(&box->lock);
    letter *all = box->first;
    eventfd_t rings;
    if (all) eventfd_read(box->bell, &rings);
    box->first = NULL;
    box->end = &box->first;
    pthread_mutex_unlock(&box->lock);
    return all;
}
