//! A peer with a comb of its own.

use alloc::boxed::Box;

use super::{Rfc7748, agree, decode, has_small_order_vartime, multiply_one, verdict};
use crate::bytes::copy_exact;
use crate::cpu::{Cpu, Row};
use crate::curve::{comb::Comb, comb_table::CombTableVartime};
use crate::field::dispatch;
use crate::{ByteArray, Error};

pub struct Prepared<B> {
    key: B,
    /// `None` for a key on the twist, which has no Edwards form here and falls back to the ladder.
    table: Option<Box<[Row]>>,
}

impl<B: ByteArray> Prepared<B> {
    pub(crate) fn new_vartime<C: Rfc7748>(cpu: Cpu, peer: &[u8]) -> Result<Self, Error> {
        let mut key = B::ZEROS;
        copy_exact(&mut key, peer)?;
        if has_small_order_vartime::<C>(cpu, peer) {
            return Err(Error::SmallOrder);
        }
        Ok(Self { key, table: dispatch::scalar(cpu, CombTableVartime::<C>(decode::<C>(peer))) })
    }

    pub(crate) fn agree<C: Rfc7748>(&self, cpu: Cpu, out: &mut [u8], secret: &[u8]) -> Result<(), Error> {
        let Some(table) = &self.table else {
            return agree::<C>(cpu, out, secret, self.key.as_ref());
        };
        multiply_one::<C>(out, secret, |scalars, out| dispatch::single(cpu, Comb::<C> { table, scalars, out }));
        verdict::<C>(cpu, out, self.key.as_ref())
    }
}
