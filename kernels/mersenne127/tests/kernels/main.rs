//! FourQ and the Kummer surface, on every back end and on the bounds model.

mod fourq;
mod kummer;
mod schnorrq;
