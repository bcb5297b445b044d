//! `colloquy join`.

use std::time::{Duration, Instant};

use clap::Args;
use class::{Invitation, News, Player, Secret, View};
use futures_util::StreamExt;
use serde_json::Value;
use tokio::task::JoinHandle;

use super::keys;
use super::relay::{self, failed};
use super::seat::Occupant;
use crate::error::Error;
use crate::programs::{MOST_REFUSALS, seconds, words_of};
use crate::{Done, Status, print, stderr};

const REMINDER: Duration = Duration::from_secs(1);
/// How long it waits for a host that it has never heard from.
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Args)]
pub(crate) struct Joining {
    /// As the host has printed it, in quotes
    invitation: Invitation,
    /// What the host calls you. Joining again with the same name, from this account, gets the same seat back
    #[arg(long)]
    name: String,
    /// Have a program play, over JSON lines. It is started with no shell
    #[arg(long, value_name = "COMMAND")]
    program: Option<String>,
    /// How long that program may take over one turn
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    turn_timeout: Duration,
    /// Speak a program's lines on standard output and input
    #[arg(long, conflicts_with = "program")]
    json: bool,
}

pub(crate) fn join(arguments: Joining) -> Result<Done, Error> {
    let occupant = match &arguments.program {
        Some(command) => {
            let words = words_of(command)?;
            Occupant::Program { words, timeout: arguments.turn_timeout, running: None }
        }
        None if arguments.json => Occupant::Streams,
        None => Occupant::Person,
    };
    let player = Player::new(&arguments.invitation, &secret(&arguments)?, arguments.name.trim());
    stderr::say(format_args!("Joining through {}.", print::inert(&arguments.invitation.relay)));
    let failure = super::block_on(play(&arguments.invitation.relay, player, occupant))?;
    failure.iter().for_each(|why| stderr::say(format_args!("error: {}", print::inert(why))));
    Ok((if failure.is_some() { Status::Finding } else { Status::Well }, Ok(())))
}

fn secret(Joining { invitation, name, .. }: &Joining) -> Result<Secret, Error> {
    let path = keys::path_of(&format!("{}-{:08x}", invitation.game, crc32fast::hash(name.trim().as_bytes())));
    if !path.exists() {
        keys::write(&path, &Secret::generate())?;
    }
    keys::read(&path)
}

/// The round, and the number of the turn in it.
type TurnName = (u32, Value);
/// An occupant's line or failure, with the turn that it is for. The occupant comes back with it.
type Thought = (Result<Vec<u8>, String>, TurnName, Occupant);

fn turn_name(view: &View) -> Option<TurnName> {
    Some((view.round, view.turn()?["turn"].clone()))
}

struct Sitting {
    player: Player,
    /// The occupant is away on another thread while it thinks, so that the game can be followed meanwhile.
    idle: Option<Occupant>,
    shown: Option<View>,
    /// Those of this turn.
    refusals: Vec<String>,
    /// The latest round whose end the occupant has been told of.
    ended: u32,
}

impl Sitting {
    /// Tells the person and the occupant what is new. Fails if a program has been refused too often.
    fn catch_up(&mut self) -> Result<(), String> {
        let Some(view) = self.player.view() else { return Ok(()) };
        if self.shown.as_ref().and_then(turn_name) != turn_name(view) {
            self.refusals.clear();
        }
        show(self.shown.replace(view.clone()).as_ref(), view);
        if let Some((occupant, end)) = self.idle.as_mut().zip(view.end()).filter(|_| self.ended < view.round) {
            occupant.tell_end(end);
            self.ended = view.round;
        }
        match (&self.idle, self.refusals.get(MOST_REFUSALS - 1)) {
            (Some(Occupant::Program { .. }), Some(why)) => {
                Err(format!("The program was refused {MOST_REFUSALS} times in one turn. {why}"))
            }
            _ => Ok(()),
        }
    }

    /// Sets the occupant thinking, if it is idle and has a turn.
    fn ask(&mut self) -> Option<JoinHandle<Thought>> {
        let (view, turn) = (self.player.view()?.clone(), self.player.turn()?.clone());
        let (name, refusal, mut occupant) = (turn_name(&view)?, self.refusals.last().cloned(), self.idle.take()?);
        Some(tokio::task::spawn_blocking(move || (occupant.ask(&view, &turn, refusal.as_deref()), name, occupant)))
    }

    /// Gives any message for the host. Fails if the occupant has.
    fn take(&mut self, (line, asked, occupant): Thought) -> Result<Option<Vec<u8>>, String> {
        self.idle = Some(occupant);
        let answer = serde_json::from_slice(&line?).map_err(|why| format!("That is no answer: {why}."));
        if self.player.view().and_then(turn_name) != Some(asked) {
            stderr::say("That answer came after its turn had passed.");
            return Ok(None);
        }
        Ok(answer.and_then(|answer| self.player.answer(answer)).map_err(|why| self.refusals.push(why)).ok())
    }
}

/// Gives why the occupant could not go on, if it could not.
async fn play(url: &str, player: Player, occupant: Occupant) -> Result<Option<String>, Error> {
    let client = relay::connect(url, None).await?;
    let mut inbox = client.subscribe(player.inbox.clone()).await.map_err(failed("listen for the host"))?;
    let outbox = player.outbox.clone();
    let send = async |messages: Vec<Vec<u8>>| {
        for message in messages {
            _ = client.publish(outbox.clone(), message.into()).await;
        }
    };
    let (start, mut clock, mut thinking) = (Instant::now(), tokio::time::interval(REMINDER), None);
    let mut sitting = Sitting { player, idle: Some(occupant), shown: None, refusals: Vec::new(), ended: 0 };
    loop {
        if let Err(why) = sitting.catch_up() {
            return Ok(Some(why));
        } else if sitting.player.view().is_some_and(View::is_last) {
            send(sitting.player.reminders()).await;
            _ = tokio::time::timeout(REMINDER, client.flush()).await;
            return Ok(None);
        }
        thinking = thinking.or_else(|| sitting.ask());
        tokio::select! {
            Some(message) = inbox.next() => match sitting.player.hear(&message.payload) {
                Some(News::TurnedAway(why)) => return Err(Error::TurnedAway(why)),
                Some(News::Refused(why)) => sitting.refusals.push(why),
                Some(News::View) | None => {}
            },
            Some(thought) = async { Some(thinking.as_mut()?.await) } => {
                thinking = None;
                match sitting.take(thought.expect("an occupant does not panic")) {
                    Ok(message) => send(Vec::from_iter(message)).await,
                    Err(why) => return Ok(Some(why)),
                }
            }
            _ = clock.tick() => {
                if sitting.player.view().is_none() && start.elapsed() > PATIENCE {
                    return Err(failed("join")("no host has answered. The game may be over."));
                }
                send(sitting.player.reminders()).await;
            }
        }
    }
}

/// Says what is new, on standard error.
fn show(before: Option<&View>, view: &View) {
    let old = before.filter(|it| it.round == view.round);
    let Some(seat) = &view.seat else {
        if old.is_none() {
            stderr::say("You have joined. The game has yet to start.");
        }
        return;
    };
    let old = old.and_then(|it| it.seat.as_ref());
    let mut lines = Vec::from_iter(
        old.is_none().then(|| format!("Round {} of {}. You are {}.", view.round, view.rounds, seat.agent)),
    );
    let known = old.map_or(0, |it| it.story_length);
    lines.extend(
        seat.story
            .iter()
            .skip(seat.story.len().saturating_sub(seat.story_length - known.min(seat.story_length)))
            .cloned(),
    );
    if old != Some(seat) {
        let waiting = (view.turn().is_none() && old.is_none_or(|it| it.waiting_for != seat.waiting_for))
            .then_some(&seat.waiting_for);
        lines.extend(
            waiting
                .filter(|it| !it.is_empty())
                .map(|it| format!("Waiting for {}.", api::list(it.iter().map(String::as_str)))),
        );
        lines.extend(
            view.end().and_then(|end| end["outcome"].as_str()).map(|outcome| format!("The run has ended: {outcome}.")),
        );
    }
    lines.iter().for_each(|line| stderr::say(print::plain(line)));
}
