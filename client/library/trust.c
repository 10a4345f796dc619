#include "client/library/trust.h"

#include <openssl/err.h>
#include <openssl/x509v3.h>

/* Names the host afresh, since libwebsockets cuts an IPv6 address at its first colon. */
static int verify(X509_STORE_CTX *chain, void *argument) {
    trust *self = argument;
    X509_VERIFY_PARAM *rules = X509_STORE_CTX_get0_param(chain);
    X509_VERIFY_PARAM_set_hostflags(rules, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
    bool is_address = X509_VERIFY_PARAM_set1_ip_asc(rules, self->host);
    if (X509_VERIFY_PARAM_set1_host(rules, is_address ? NULL : self->host, 0) &&
        X509_verify_cert(chain) > 0)
        return 1;
    self->objection = X509_verify_cert_error_string(X509_STORE_CTX_get_error(chain));
    return 0;
}

/* libwebsockets' own words for a failed handshake leave out the reason. */
static void watch_handshake(const SSL *session, int where, int result) {
    trust *self = SSL_CTX_get_app_data(SSL_get_SSL_CTX(session));
    if (where == SSL_CB_CONNECT_EXIT && result <= 0 && ERR_peek_error())
        self->failure = ERR_reason_error_string(ERR_peek_error());
}

bool trust_prepare(trust *self, const char *host, const char *ca_file, fault *error) {
    SSL_CTX *context = SSL_CTX_new(TLS_client_method());
    *self = (trust){.context = context, .host = host};
    bool made = context && SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
    bool loaded = made && (ca_file ? SSL_CTX_load_verify_locations(context, ca_file, NULL)
                                   : SSL_CTX_set_default_verify_paths(context));
    ERR_clear_error();
    if (made && !loaded && ca_file)
        return fault_set(error, "cannot read PEM certificates in %s", ca_file);
    if (!loaded) return fault_set(error, "cannot set up TLS");
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER, NULL);
    SSL_CTX_set_cert_verify_callback(context, verify, self);
    SSL_CTX_set_app_data(context, self);
    SSL_CTX_set_info_callback(context, watch_handshake);
    return true;
}
