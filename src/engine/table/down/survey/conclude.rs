//! Gives each position of a block the best of its moves, from the answers to its requests.

use super::reply::Responder;
use super::request::Receipt;
use crate::engine::table::down::evaluation::Evaluation;
use crate::engine::table::file::Code;
use crate::engine::table::party::Mail;
use crate::engine::table::rules::{KeyOf, Packed};
use crate::error::Result;

#[inline(always)]
pub fn conclude<G: Packed>(
    game: &G,
    evaluation: &mut Evaluation<KeyOf<G>>,
    receipts: &[Receipt],
    answers: &Mail,
    responder: &mut Responder<KeyOf<G>>,
) -> Result<()> {
    let Responder {
        packer,
        tickets,
        codes,
        ..
    } = responder;
    for receipt in receipts {
        tickets.take(&mut &receipt.tickets.read()?[..], packer)?;
        packer.take(
            &mut &answers[receipt.host][receipt.number].read()?[..],
            codes,
        )?;

        let mut keys_seen = 0;
        for (place, ticket) in tickets.list.iter().enumerate() {
            keys_seen += usize::from(!ticket.repeats());
            let code = Code(codes[keys_seen - 1]);
            if game.is_scored() {
                evaluation.take_scored(
                    game,
                    ticket.position(),
                    tickets.gains[place],
                    ticket.again(),
                    code,
                )?;
            } else {
                evaluation.take(ticket.position(), ticket.again(), code);
            }
        }
    }
    Ok(())
}
