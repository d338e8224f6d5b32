//! Threads that each take a block of lines, answer it, and write the answers in their turn.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;

use super::answer::{Answerer, Plan};
use super::lines::{Block, Lines};
use super::memory::{BUFFER_BYTES, has_room};
use super::sink::Sink;
use crate::failure::{Failure, Outcome};

const STACK_BYTES: usize = 2 << 20;

/// The address space that a new thread may take at once: its stack, the 64 MiB that glibc sets aside for its heap, and
/// a margin for its signal stack.
const THREAD_BYTES: usize = STACK_BYTES + (64 << 20) + (2 << 20);

/// Answers `first`, and then the rest of `lines`, on as many of `threads` as memory allows.
pub fn answer_all(plan: Plan, first: Block, lines: Lines, sink: Sink, threads: usize) -> Outcome {
    let source = Source { first: Some(first), lines, fault: None };
    let run = Arc::new(Run { plan, source: source.into(), sink: sink.into(), turn: Condvar::new() });
    let ended = run.on_threads(threads);
    let mut sink = lock(&run.sink);
    sink.progress.clear();
    ended?;
    lock(&run.source).fault.take().map_or_else(|| sink.verdict(), Err)
}

struct Run {
    plan: Plan,
    source: Mutex<Source>,
    sink: Mutex<Sink>,
    turn: Condvar,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Run {
    /// Returns at the first failure without waiting for the other threads, since one may be waiting for input.
    fn on_threads(self: &Arc<Self>, threads: usize) -> Outcome {
        let (sender, outcomes) = mpsc::channel();
        let start = |&started: &usize| {
            let (run, sender, (ready, is_ready)) = (Arc::clone(self), sender.clone(), mpsc::channel());
            let work = move || {
                // This allocates, so the thread has its heap before the room for the next one is measured.
                let _ = ready.send(());
                let outcome = run.work();
                // The main thread must be the last owner, or the process could end before the input is wiped.
                drop(run);
                sender.send(outcome)
            };
            has_room(THREAD_BYTES + (started + 1) * BUFFER_BYTES)
                && thread::Builder::new().stack_size(STACK_BYTES).spawn(work).is_ok()
                && is_ready.recv().is_ok()
        };
        // No thread may work while another starts, since setting a heap aside can take all the room for a moment.
        let gate = lock(&self.source);
        let started = if threads > 1 { (0..threads).take_while(start).count() } else { 0 };
        drop((gate, sender));
        if started == 0 {
            return self.work();
        }
        (0..started)
            .try_for_each(|_| outcomes.recv().unwrap_or_else(|_| Err(Failure::about("batch", "a thread failed"))))
    }

    fn work(&self) -> Outcome {
        let (mut block, mut answerer) = (Block::default(), Answerer::new(&self.plan));
        while lock(&self.source).next_block(&mut block) {
            let answered = answerer.answer(&block);
            let is_early = |sink: &mut Sink| sink.next_line.is_some_and(|next| next != block.first_line);
            let mut sink = self.turn.wait_while(lock(&self.sink), is_early).unwrap_or_else(PoisonError::into_inner);
            if sink.next_line.take().is_none() {
                break;
            }
            self.turn.notify_all();
            answered?;
            sink.write(&block, &answerer)?;
        }
        Ok(())
    }
}

struct Source {
    /// The block in which the keys began, until a thread takes it.
    first: Option<Block>,
    lines: Lines,
    /// What ended the input early. It is told once the lines before it are answered.
    fault: Option<Failure>,
}

impl Source {
    /// Returns false at the end.
    fn next_block(&mut self, block: &mut Block) -> bool {
        if let Some(first) = self.first.take() {
            *block = first;
            return true;
        }
        self.fault.is_none() && self.lines.next_block(block).map_err(|fault| self.fault = Some(fault)) == Ok(true)
    }
}
