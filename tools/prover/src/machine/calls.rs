//! Calls from a proof into the library, and from the library back into the proof.
//!
//! Rust passes a small value in a register and a large one by its address. Both ends see only the value's bytes.

use anyhow::{Context, Result, ensure};

use super::{Machine, Value};
use crate::ir::Function;
use crate::words::{Byte, Bytes, bytes_of};

/// A call that is about to be made.
pub struct Call {
    pub function: &'static Function,
    pub(super) arguments: Vec<Value>,
}

/// It may give a call's result, and the function then does not run.
pub type Hook<'a> = dyn Fn(&mut Machine, &Call) -> Result<Option<Bytes>> + 'a;

pub const NO_HOOK: &Hook = &|_, _| Ok(None);

/// An argument that takes no bytes, such as a token, is left out.
pub enum Argument<'a> {
    /// A value, or a shared reference to one.
    Value(&'a [Byte]),
    /// A mutable reference. The bytes are updated after the call.
    Mutable(&'a mut Bytes),
    /// A known scalar, such as an address or the length of a slice.
    Number(usize),
}

/// The function in which a run stopped.
#[derive(Debug)]
struct Place(&'static str);

impl std::fmt::Display for Place {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "in {}", self.0)
    }
}

impl Machine<'_> {
    pub(super) fn enter(&mut self, call: Call, hook: &Hook) -> Result<Value> {
        let (function, code) = (call.function, call.function.code()?);
        let result = hook(self, &call).transpose().or_else(|| (self.lemmas)(self, &call).transpose()).transpose();
        let outcome = result.and_then(|result| match (result, code.indirect_result) {
            (None, _) => self.run(function, call.arguments, hook),
            (Some(bytes), Some(_)) => {
                self.memory.store(call.arguments[0].address()?, &bytes).map(|()| Value::Number(0))
            }
            (Some(bytes), None) => Ok(Value::new(&code.result, &bytes)),
        });
        // The innermost function that is the library's own says most.
        let is_placed =
            |error: &anyhow::Error| error.is::<Place>() || function.title.trim_start_matches('<').starts_with("core::");
        outcome.map_err(|error| if is_placed(&error) { error } else { error.context(Place(&function.title)) })
    }

    /// Runs the function of a call that a hook was given, and gives its result.
    pub fn proceed(&mut self, call: &Call, hook: &Hook) -> Result<Bytes> {
        let code = call.function.code()?;
        let value = self.run(call.function, call.arguments.clone(), hook)?;
        match code.indirect_result {
            Some(length) => Ok(self.memory.at(call.arguments[0].address()?, length)?.to_vec()),
            None => Ok(value.into_bytes(&code.result)),
        }
    }

    /// The address of a copy of these bytes.
    pub fn place(&mut self, bytes: &[Byte]) -> usize {
        let address = self.memory.allocate(bytes.len());
        self.memory.store(address, bytes).expect("it was just allocated");
        address
    }

    /// An array of the addresses of copies of these values.
    pub fn place_each<'v>(&mut self, values: impl IntoIterator<Item = &'v [Byte]>) -> Bytes {
        let length = self.program.pointer_bytes();
        values.into_iter().flat_map(|value| bytes_of(self.place(value) as u128, length)).collect()
    }

    pub fn call(&mut self, function: &'static Function, arguments: &mut [Argument], hook: &Hook) -> Result<Bytes> {
        let code = function.code()?;
        let mut values =
            Vec::from_iter(code.indirect_result.map(|length| Value::Number(self.memory.allocate(length) as u128)));
        let first = values.len();
        ensure!(code.parameters.len() == first + arguments.len(), "{} has other parameters", function.title);
        for (argument, kind) in arguments.iter().zip(&code.parameters[first..]) {
            values.push(match argument {
                Argument::Number(number) => Value::Number(*number as u128),
                Argument::Mutable(bytes) => Value::Number(self.place(bytes) as u128),
                Argument::Value(bytes) if kind.is_pointer => Value::Number(self.place(bytes) as u128),
                Argument::Value(bytes) => {
                    Value::new(kind, bytes.get(..kind.bytes).context("an argument is too short")?)
                }
            });
        }
        let call = Call { function, arguments: values };
        let result = self.proceed(&call, hook)?;
        for (argument, address) in arguments.iter_mut().zip(&call.arguments[first..]) {
            if let Argument::Mutable(bytes) = argument {
                **bytes = self.memory.at(address.address()?, bytes.len())?.to_vec();
            }
        }
        Ok(result)
    }

    /// A known scalar or address that a call passes. The address of its result is not counted.
    pub fn number(&self, call: &Call, index: usize) -> Result<usize> {
        call.arguments[index + usize::from(call.function.code()?.indirect_result.is_some())].address()
    }

    /// The bytes of a value that a call passes, or refers to.
    pub fn argument(&mut self, call: &Call, index: usize, length: usize) -> Result<Bytes> {
        let code = call.function.code()?;
        let index = index + usize::from(code.indirect_result.is_some());
        match (&code.parameters[index], &call.arguments[index]) {
            (kind, address) if kind.is_pointer => Ok(self.memory.at(address.address()?, length)?.to_vec()),
            (kind, value) => Ok(value.clone().into_bytes(kind)),
        }
    }
}
