//! Key files, through the public API.
#![cfg(feature = "full")]

mod damage;
mod forms;
mod openssh;
mod post_quantum;
mod refusals;
mod samples;
mod writing;
