// A compact engine that test_templates.py builds together with the filled-in Rust template.
// It cannot take back the scout of a whole Scout & Show, but keeps a first step pending.
use crate::{Card, Hands, Move, Refusal, Scout, Show};
use serde_json::{json, Value};
use std::collections::hash_map::RandomState;
use std::hash::{BuildHasher, Hasher};

#[derive(Clone, Default)]
pub struct Round {
    pub hands: Hands,
    pub table: Vec<Card>,
    turn: usize,
    owner: usize,
    points: Vec<i32>,
    chips: Vec<i32>,
    combos: Vec<bool>,
    opening: bool,
    pending: Option<Scout>,
    scores: Option<Vec<i32>>,
    totals: Vec<i32>,
    first: usize,
    number: usize,
}

fn require(condition: bool) -> Result<(), Refusal> {
    condition.then_some(()).ok_or(Refusal::Rejected("not allowed".into()))
}

/// 0 for cards that are no set, and so for an empty table.
fn strength(cards: &[Card]) -> usize {
    let steps_by = |step| cards.windows(2).all(|pair| pair[1][0] as i8 - pair[0][0] as i8 == step);
    match cards.iter().map(|card| card[0] as usize).min() {
        Some(lowest) if steps_by(0) => 100 * cards.len() + 50 + lowest,
        Some(lowest) if steps_by(1) || steps_by(-1) => 100 * cards.len() + lowest,
        _ => 0,
    }
}

impl Round {
    pub fn first(hands: Hands, first: usize, flip: &[usize], opening: bool) -> Round {
        let (count, mut hands) = (hands.len(), hands);
        flip.iter().for_each(|&seat| hands[seat].iter_mut().for_each(|card| card.reverse()));
        let chips = vec![if count == 2 { 3 } else { 0 }; count];
        let (points, totals, combos) = (vec![0; count], vec![0; count], vec![count > 2; count]);
        Round { hands, turn: first, first, number: 1, points, totals, chips, combos, opening, ..Round::default() }
    }

    pub fn next(&self, hands: Hands, flip: &[usize], opening: bool) -> Round {
        let round = Round::first(hands, (self.first + 1) % self.hands.len(), flip, opening);
        Round { totals: self.totals.clone(), number: self.number + 1, ..round }
    }

    fn can_scout(&self) -> bool {
        !self.table.is_empty() && (self.hands.len() > 2 || self.chips[self.turn] > 0)
    }

    fn shows(&self) -> Vec<Show> {
        let hand = &self.hands[self.turn];
        let all = (0..hand.len())
            .flat_map(|start| (1..=hand.len() - start).map(move |count| Show { start, count }));
        all.filter(|show| strength(&hand[show.start..][..show.count]) > strength(&self.table)).collect()
    }

    fn scout(&mut self, scout: Scout) -> Result<(), Refusal> {
        require(self.can_scout() && scout.at <= self.hands[self.turn].len())?;
        let [up, down] = self.table.remove(if scout.from_left { 0 } else { self.table.len() - 1 });
        self.hands[self.turn].insert(scout.at, if scout.flip { [down, up] } else { [up, down] });
        match self.hands.len() {
            2 => self.chips[self.turn] -= 1,
            _ => self.chips[self.owner] += 1,
        }
        Ok(())
    }

    fn show(&mut self, Show { start, count }: Show) -> Result<(), Refusal> {
        let shown = self.hands[self.turn].get(start..start + count).unwrap_or_default();
        require(strength(shown) > strength(&self.table))?;
        self.points[self.turn] += self.table.len() as i32;
        self.table = self.hands[self.turn].drain(start..start + count).collect();
        self.owner = self.turn;
        Ok(())
    }

    /// The opening choices come in turn, from the starter on.
    fn choose(&mut self, action: Move) -> Result<(), Refusal> {
        match action {
            Move::Flip => self.hands[self.turn].iter_mut().for_each(|card| card.reverse()),
            other => require(matches!(other, Move::Keep))?,
        }
        self.turn = (self.turn + 1) % self.hands.len();
        Ok(self.opening = self.turn != self.first)
    }

    pub fn play(&mut self, seat: usize, action: Move) -> Result<(), Refusal> {
        require(seat == self.turn)?;
        if self.opening {
            return self.choose(action);
        }
        match (self.pending, action.clone()) {
            (None, Move::Show(show)) => self.show(show)?,
            (None, Move::Scout(scout)) => self.scout(scout)?,
            (None, Move::ScoutAndShow(scout, show)) => {
                require(self.combos[seat])?;
                self.scout(scout)?;
                self.show(show).map_err(|_| Refusal::RejectedHalfway("no such show".into()))?;
                self.combos[seat] = false;
            }
            (None, Move::BeginScoutAndShow(scout)) => return Ok(self.pending = Some(scout)),
            (Some(_), Move::Cancel) => return Ok(self.pending = None),
            (Some(scout), Move::Show(show)) => {
                let mut whole = Round { pending: None, ..self.clone() };
                require(whole.play(seat, Move::ScoutAndShow(scout, show)).is_ok())?;
                return Ok(*self = whole);
            }
            _ => require(false)?,
        }
        if self.hands.len() > 2 || !matches!(action, Move::Scout(_)) {
            self.turn = (seat + 1) % self.hands.len();
        }
        let is_stuck = !self.can_scout() && self.shows().is_empty();
        if self.hands[seat].is_empty() || self.turn == self.owner || is_stuck {
            self.finish();
        }
        Ok(())
    }

    fn finish(&mut self) {
        let charges_owner = std::env::args().any(|each| each == "faulty"); // the planted fault
        let scores = Vec::from_iter((0..self.hands.len()).map(|seat| {
            let cost = if seat != self.owner || charges_owner { self.hands[seat].len() } else { 0 };
            self.points[seat] + self.chips[seat] - cost as i32
        }));
        self.totals.iter_mut().zip(&scores).for_each(|(total, score)| *total += score);
        self.scores = Some(scores);
    }

    pub fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::from_iter(self.shows().into_iter().map(Move::Show));
        for way in 0..4 * (self.hands[self.turn].len() + 1) {
            let scout = Scout { from_left: way % 2 == 0, flip: way % 4 > 1, at: way / 4 };
            let mut after = self.clone();
            if after.scout(scout).is_ok() {
                moves.push(Move::Scout(scout));
                let shows = after.shows().into_iter().filter(|_| self.combos[self.turn]);
                moves.extend(shows.map(|show| Move::ScoutAndShow(scout, show)));
            }
        }
        moves
    }

    pub fn state(&self) -> Value {
        let game_over = self.number == self.hands.len();
        match &self.scores {
            Some(scores) => json!({"over": true, "scores": scores, "totals": self.totals, "game_over": game_over}),
            None => json!({
                "over": false, "hands": self.hands, "table": self.table, "turn": self.turn,
                "halfway": self.pending.is_some(), "opening": self.opening,
            }),
        }
    }
}

pub fn deal_round(count: usize) -> Hands {
    let random = || RandomState::new().build_hasher().finish();
    let mut deck = Vec::from_iter((2..=10).flat_map(|high| (1..high).map(move |low| [low, high])));
    deck.retain(|&[low, high]| high < 10 || count == 5 || count != 3 && low < 9);
    deck.sort_by_cached_key(|_| random());
    deck.iter_mut().filter(|_| random() % 2 == 0).for_each(|card| card.reverse());
    deck.chunks([11, 12, 11, 9][count - 2]).take(count).map(Vec::from).collect()
}
