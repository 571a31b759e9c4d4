//! Gives each position of a block the best of its moves, from the answers to its letters.

use super::inquire::Stub;
use super::reply::Clerk;
use crate::engine::table::down::draft::Draft;
use crate::engine::table::file::Code;
use crate::engine::table::party::Mail;
use crate::engine::table::rules::{KeyOf, Packed};
use crate::error::Result;

#[inline(always)]
pub fn conclude<G: Packed>(
    game: &G,
    draft: &mut Draft<KeyOf<G>>,
    stubs: &[Stub],
    answers: &Mail,
    clerk: &mut Clerk<KeyOf<G>>,
) -> Result<()> {
    let Clerk {
        packer,
        tickets,
        codes,
        ..
    } = clerk;
    for stub in stubs {
        tickets.take(&mut &stub.tickets.read()?[..], packer)?;
        packer.take(&mut &answers[stub.host][stub.number].read()?[..], codes)?;

        let mut keys_seen = 0;
        for (place, ticket) in tickets.list.iter().enumerate() {
            keys_seen += usize::from(!ticket.repeats());
            let code = Code(codes[keys_seen - 1]);
            if game.is_scored() {
                draft.take_scored(
                    game,
                    ticket.position(),
                    tickets.gains[place],
                    ticket.again(),
                    code,
                )?;
            } else {
                draft.take(ticket.position(), ticket.again(), code);
            }
        }
    }
    Ok(())
}
