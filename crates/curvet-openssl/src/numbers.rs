//! The numbers of OpenSSL's `core_dispatch.h`, each under its name there. A test compares them with the header.

use std::ffi::c_int;

pub const OSSL_FUNC_CORE_GET_PARAMS: c_int = 2;
pub const OSSL_FUNC_CORE_NEW_ERROR: c_int = 5;
pub const OSSL_FUNC_CORE_VSET_ERROR: c_int = 7;

pub const OSSL_FUNC_PROVIDER_TEARDOWN: c_int = 1024;
pub const OSSL_FUNC_PROVIDER_GETTABLE_PARAMS: c_int = 1025;
pub const OSSL_FUNC_PROVIDER_GET_PARAMS: c_int = 1026;
pub const OSSL_FUNC_PROVIDER_QUERY_OPERATION: c_int = 1027;
pub const OSSL_FUNC_PROVIDER_GET_REASON_STRINGS: c_int = 1029;
pub const OSSL_FUNC_PROVIDER_GET_CAPABILITIES: c_int = 1030;

pub const OSSL_OP_KEYMGMT: c_int = 10;
pub const OSSL_OP_KEYEXCH: c_int = 11;
pub const OSSL_OP_KEM: c_int = 14;

pub const OSSL_KEYMGMT_SELECT_PRIVATE_KEY: c_int = 1;
pub const OSSL_KEYMGMT_SELECT_PUBLIC_KEY: c_int = 2;

pub const OSSL_FUNC_KEYMGMT_NEW: c_int = 1;
pub const OSSL_FUNC_KEYMGMT_GEN_INIT: c_int = 2;
pub const OSSL_FUNC_KEYMGMT_GEN_SET_PARAMS: c_int = 4;
pub const OSSL_FUNC_KEYMGMT_GEN_SETTABLE_PARAMS: c_int = 5;
pub const OSSL_FUNC_KEYMGMT_GEN: c_int = 6;
pub const OSSL_FUNC_KEYMGMT_GEN_CLEANUP: c_int = 7;
pub const OSSL_FUNC_KEYMGMT_FREE: c_int = 10;
pub const OSSL_FUNC_KEYMGMT_GET_PARAMS: c_int = 11;
pub const OSSL_FUNC_KEYMGMT_GETTABLE_PARAMS: c_int = 12;
pub const OSSL_FUNC_KEYMGMT_SET_PARAMS: c_int = 13;
pub const OSSL_FUNC_KEYMGMT_SETTABLE_PARAMS: c_int = 14;
pub const OSSL_FUNC_KEYMGMT_HAS: c_int = 21;
pub const OSSL_FUNC_KEYMGMT_VALIDATE: c_int = 22;
pub const OSSL_FUNC_KEYMGMT_MATCH: c_int = 23;
pub const OSSL_FUNC_KEYMGMT_IMPORT: c_int = 40;
pub const OSSL_FUNC_KEYMGMT_IMPORT_TYPES: c_int = 41;
pub const OSSL_FUNC_KEYMGMT_EXPORT: c_int = 42;
pub const OSSL_FUNC_KEYMGMT_EXPORT_TYPES: c_int = 43;
pub const OSSL_FUNC_KEYMGMT_DUP: c_int = 44;

pub const OSSL_FUNC_KEYEXCH_NEWCTX: c_int = 1;
pub const OSSL_FUNC_KEYEXCH_INIT: c_int = 2;
pub const OSSL_FUNC_KEYEXCH_DERIVE: c_int = 3;
pub const OSSL_FUNC_KEYEXCH_SET_PEER: c_int = 4;
pub const OSSL_FUNC_KEYEXCH_FREECTX: c_int = 5;
pub const OSSL_FUNC_KEYEXCH_DUPCTX: c_int = 6;

pub const OSSL_FUNC_KEM_NEWCTX: c_int = 1;
pub const OSSL_FUNC_KEM_ENCAPSULATE_INIT: c_int = 2;
pub const OSSL_FUNC_KEM_ENCAPSULATE: c_int = 3;
pub const OSSL_FUNC_KEM_DECAPSULATE_INIT: c_int = 4;
pub const OSSL_FUNC_KEM_DECAPSULATE: c_int = 5;
pub const OSSL_FUNC_KEM_FREECTX: c_int = 6;
pub const OSSL_FUNC_KEM_DUPCTX: c_int = 7;
