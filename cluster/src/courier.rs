//! A host's timely worker. It has a thread of its own, so the host is heard from however long its rules think.
//!
//! The dataflow has two streams. One routes each *parcel* to its host, with the number of its round as the timestamp:
//! the round is over once timely's frontier has passed that. The other carries *signals* to all hosts.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use timely::container::CapacityContainerBuilder;
use timely::dataflow::channels::pact::Exchange;
use timely::dataflow::operators::vec::Broadcast;
use timely::dataflow::operators::{Input, Inspect, Operator, Probe};
use timely::dataflow::{InputHandleVec, ProbeHandle};
use timely::worker::Worker;

use crate::alarm::Failure;
use crate::wire::Shared;

/// The time between two signs of life. It is far below any host's time-out.
const HEARTBEAT: Duration = Duration::from_millis(200);

/// A message for each host, or from each.
pub type Round = Vec<Vec<u8>>;

pub enum Command {
    Send(Round),
    /// The host's run is over, perhaps with a failure that the others must hear of.
    Leave(Option<Failure>),
}

#[derive(Clone, Serialize, Deserialize)]
struct Parcel {
    from: usize,
    to: usize,
    #[serde(with = "serde_bytes")]
    message: Vec<u8>,
}

#[derive(Clone, Serialize, Deserialize)]
enum Signal {
    Alive,
    Failed(Failure),
}

pub struct Courier {
    worker: Worker,
    shared: Arc<Shared>,
    parcels: InputHandleVec<u64, Parcel>,
    signals: InputHandleVec<u64, Signal>,
    probe: ProbeHandle<u64>,
    /// With their rounds. A host that is ahead may have sent for the next.
    arrived: Rc<RefCell<Vec<(u64, Parcel)>>>,
}

impl Courier {
    pub fn new(mut worker: Worker, shared: Arc<Shared>) -> Self {
        let mut parcels = InputHandleVec::new();
        let mut signals = InputHandleVec::new();
        let arrived = Rc::<RefCell<Vec<_>>>::default();

        let probe = worker.dataflow(|scope| {
            let heard = Arc::clone(&shared);
            scope
                .input_from(&mut signals)
                .broadcast()
                .inspect(move |signal| {
                    if let Signal::Failed(failure) = signal {
                        heard.alarm.raise(failure.clone());
                    }
                });

            let arrived = Rc::clone(&arrived);
            let to_its_host = Exchange::new(|parcel: &Parcel| parcel.to as u64);
            let stream = scope.input_from(&mut parcels);
            let delivered = stream.unary::<CapacityContainerBuilder<Vec<()>>, _, _, _>(
                to_its_host,
                "Deliver",
                |_, _| {
                    move |input, _| {
                        input.for_each(|time, parcels| {
                            let round = *time.stamp().expect_singleton();
                            arrived
                                .borrow_mut()
                                .extend(parcels.drain(..).map(|parcel| (round, parcel)));
                        });
                    }
                },
            );
            delivered.probe().0
        });
        Self {
            worker,
            shared,
            parcels,
            signals,
            probe,
            arrived,
        }
    }

    /// Carries out `commands` until the host leaves, or any host fails. Whoever gives one must unpark this thread.
    pub fn run(mut self, commands: &Receiver<Command>, rounds: Sender<Round>) {
        let mut next_round = 0;
        let mut is_leaving = false;
        let mut last_beat = Instant::now();
        let failure = loop {
            match commands.try_recv() {
                Ok(Command::Send(messages)) => self.send(messages),
                Ok(Command::Leave(None)) => is_leaving = true,
                Ok(Command::Leave(failure)) => break failure,
                Err(_) => {}
            }
            // The others could not end a round that this host had left open.
            if is_leaving && next_round == *self.parcels.time() {
                break None;
            }
            if last_beat.elapsed() >= HEARTBEAT {
                last_beat = Instant::now();
                self.signal(Signal::Alive);
            }

            self.worker.step_or_park(Some(HEARTBEAT));
            if !self.probe.less_equal(&next_round) {
                let _ = rounds.send(self.take(next_round));
                next_round += 1;
            }
            // It is passed on, since another host may not see the fault from where it stands.
            if let Some(failure) = self.shared.alarm.failure() {
                break Some(failure.clone());
            }
        };

        if let Some(failure) = failure {
            self.signal(Signal::Failed(failure));
            self.worker.step();
        }
    }

    fn send(&mut self, messages: Round) {
        let from = self.worker.index();
        for (to, message) in messages.into_iter().enumerate() {
            self.parcels.send(Parcel { from, to, message });
        }
        self.parcels.advance_to(self.parcels.time() + 1);
    }

    fn signal(&mut self, signal: Signal) {
        self.signals.send(signal);
        self.signals.advance_to(self.signals.time() + 1);
    }

    fn take(&mut self, round: u64) -> Round {
        let mut messages = vec![Vec::new(); self.worker.peers()];
        for (_, parcel) in self
            .arrived
            .borrow_mut()
            .extract_if(.., |&mut (of, _)| of == round)
        {
            messages[parcel.from] = parcel.message;
        }
        messages
    }
}
