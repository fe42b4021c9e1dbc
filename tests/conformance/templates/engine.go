// A compact engine that test_templates.py builds together with the filled-in Go template.
// It cannot take back the scout of a whole Scout & Show, but keeps a first step pending.
package main

import (
	"errors"
	"fmt"
	"math/rand"
	"os"
)

// The planted fault: the owner of an unanswered set pays for their hand.
var chargesOwner = len(os.Args) > 1 && os.Args[1] == "faulty"

type round struct {
	State
	owner, first, number int
}

var game round

func turned(card Card) Card { return Card{card[1], card[0]} }

// strength is 0 for cards that are no set, and so for an empty table.
func strength(cards []Card) int {
	for _, step := range []int{0, 1, -1} {
		fits, lowest := len(cards) > 0, 10
		for i, card := range cards {
			fits = fits && card[0] == cards[0][0]+i*step
			if card[0] < lowest {
				lowest = card[0]
			}
		}
		if fits {
			return 100*len(cards) + 50*(1-step*step) + lowest
		}
	}
	return 0
}

// spliced is a copy of cards, with those from start to stop replaced.
func spliced(cards []Card, start, stop int, replacement ...Card) []Card {
	return append(append(append([]Card{}, cards[:start]...), replacement...), cards[stop:]...)
}

func begin(hands [][]Card, flip []int, opening bool, first, number int, totals []int) error {
	count := len(hands)
	game = round{first: first, number: number}
	game.Hands, game.Turn, game.Totals = hands, first, totals
	game.Captured, game.Chips = make([]int, count), make([]int, count)
	for seat := range hands {
		game.CanScoutAndShow = append(game.CanScoutAndShow, count > 2)
		if count == 2 {
			game.Chips[seat] = 3
		}
	}
	game.Opening = opening
	for _, seat := range flip {
		turnOver(hands[seat])
	}
	return nil
}

func turnOver(hand []Card) {
	for i, card := range hand {
		hand[i] = turned(card)
	}
}

// choose takes the opening choices in turn, from the starter on.
func (r *round) choose(move Move) error {
	if move.Type == "flip" {
		turnOver(r.hand())
	} else if move.Type != "keep" {
		return errors.New("choose first")
	}
	r.Turn = (r.Turn + 1) % len(r.Hands)
	r.Opening = r.Turn != r.first
	return nil
}

func (r round) isDuo() bool    { return len(r.Hands) == 2 }
func (r round) hand() []Card   { return r.Hands[r.Turn] }
func (r round) canScout() bool { return len(r.Table) > 0 && (!r.isDuo() || r.Chips[r.Turn] > 0) }

func (r round) canShow(start, count int) bool {
	return start+count <= len(r.hand()) && strength(r.hand()[start:start+count]) > strength(r.Table)
}

// scouted changes nothing in r, so that listing can look ahead with it.
func (r round) scouted(move Move) round {
	position := 0
	if move.End == "right" {
		position = len(r.Table) - 1
	}
	card := r.Table[position]
	if move.Flip {
		card = turned(card)
	}
	r.Hands = append([][]Card{}, r.Hands...)
	r.Hands[r.Turn] = spliced(r.hand(), move.At, move.At, card)
	r.Table = spliced(r.Table, position, position+1)
	return r
}

// shows is the move with each start and count that beats the table.
func (r round) shows(move Move) (found []Move) {
	for move.Start = range r.hand() {
		for move.Count = 1; move.Start+move.Count <= len(r.hand()); move.Count++ {
			if r.canShow(move.Start, move.Count) {
				found = append(found, move)
			}
		}
	}
	return found
}

func (r round) legalMoves() []Move {
	found := r.shows(Move{Type: "show"})
	for at := 0; r.canScout() && at <= len(r.hand()); at++ {
		for way := 0; way < 4; way++ {
			move := Move{Type: "scout", End: []string{"left", "right"}[way/2], Flip: way%2 == 1, At: at}
			found = append(found, move)
			if r.CanScoutAndShow[r.Turn] {
				move.Type = "scout_and_show"
				found = append(found, r.scouted(move).shows(move)...)
			}
		}
	}
	return found
}

func (r *round) play(seat int, move Move) error {
	combined := move.Type == "scout_and_show"
	if seat != r.Turn || move.Type == "flip" || move.Indices != nil || move.Index != nil {
		return errors.New("never allowed")
	}
	if move.Type != "show" {
		if !r.canScout() || move.At > len(r.hand()) || combined && !r.CanScoutAndShow[seat] {
			return errors.New("no such scout")
		}
		*r = r.scouted(move)
		if r.isDuo() {
			r.Chips[seat]--
		} else {
			r.Chips[r.owner]++
		}
	}
	if move.Type != "scout" {
		if !r.canShow(move.Start, move.Count) {
			if combined {
				return fmt.Errorf("no such show: %w", errHalfway)
			}
			return errors.New("no such show")
		}
		r.CanScoutAndShow[seat] = r.CanScoutAndShow[seat] && !combined
		r.Captured[seat] += len(r.Table)
		r.Table, r.owner = r.hand()[move.Start:move.Start+move.Count], seat
		r.Hands[seat] = spliced(r.hand(), move.Start, move.Start+move.Count)
	}
	if move.Type != "scout" || !r.isDuo() {
		r.Turn = (seat + 1) % len(r.Hands)
	}
	if len(r.Hands[seat]) == 0 || r.Turn == r.owner || !r.canScout() && r.shows(Move{}) == nil {
		r.finish()
	}
	return nil
}

func (r *round) finish() {
	r.Over, r.GameOver = true, r.number == len(r.Hands)
	for seat, hand := range r.Hands {
		score := r.Captured[seat] + r.Chips[seat]
		if seat != r.owner || chargesOwner {
			score -= len(hand)
		}
		r.Scores = append(r.Scores, score)
		r.Totals[seat] += score
		if seat == 0 || r.Totals[seat] > r.Totals[r.Winners[0]] {
			r.Winners = []int{seat}
		} else if r.Totals[seat] == r.Totals[r.Winners[0]] {
			r.Winners = append(r.Winners, seat)
		}
	}
}

func shuffledDeck(count int) (deck []Card) {
	for high := 2; high <= 10; high++ {
		for low := 1; low < high; low++ {
			card := Card{low, high}
			if rand.Intn(2) == 0 {
				card = turned(card)
			}
			if high < 10 || count == 5 || count != 3 && low < 9 {
				deck = append(deck, card)
			}
		}
	}
	rand.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	return deck
}

func dealGame(count int) [][][]Card {
	size := map[int]int{2: 11, 3: 12, 4: 11, 5: 9}[count]
	rounds := make([][][]Card, count)
	var pile []Card
	for number := range rounds {
		// Two players leave half of the pile for round 2.
		if len(pile) == 0 {
			pile = shuffledDeck(count)
		}
		for seat := 0; seat < count; seat++ {
			rounds[number], pile = append(rounds[number], pile[:size]), pile[size:]
		}
	}
	return rounds
}

// pending is the first step of a Scout & Show, which takes effect only with its show.
var pending *Move

func playInSteps(seat int, move Move) error {
	switch {
	case seat != game.Turn:
	case game.Opening:
		return game.choose(move)
	case pending == nil && move.Type == "begin_scout_and_show":
		pending, game.Halfway = &move, true
		return nil
	case pending == nil && move.Type != "cancel":
		return game.play(seat, move)
	case pending != nil && move.Type == "cancel":
		pending, game.Halfway = nil, false
		return nil
	case pending != nil && move.Type == "show" && move.Indices == nil:
		whole, after := *pending, game
		whole.Type, whole.Start, whole.Count = "scout_and_show", move.Start, move.Count
		after.Chips, after.Halfway = append([]int{}, game.Chips...), false
		if after.play(seat, whole) == nil {
			pending, game = nil, after
			return nil
		}
	}
	return errors.New("not now")
}
