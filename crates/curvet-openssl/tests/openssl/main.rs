//! The module and its configuration, under real programs. A success proves nothing, so each test reads the module's log.
//!
//! They run on the system's OpenSSL, or on the one that is installed in the folder `CURVET_OPENSSL_PREFIX`.
#![cfg(target_os = "linux")]

mod configuration;
mod folder;
mod keys;
mod nginx;
mod since_3_5;
mod tls;
