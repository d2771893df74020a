package word2vec

import (
	"math"
	"math/rand/v2"

	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/random"
)

// planner reads the corpus, epoch after epoch, and draws the lessons of training.
type planner struct {
	cfg      Config
	tokens   []int32
	survival []uint32
	noise    noise
	rng      *rand.PCG

	read   int64   // Tokens, through all epochs, to the end of the current document.
	length int     // Of that document.
	kept   []int32 // What subsampling left of it.
	next   int     // The place in kept of the next word to predict.
}

func newPlanner(c *corpus, cfg Config) *planner {
	return &planner{
		cfg: cfg, tokens: c.tokens, survival: c.survival(*cfg.Subsample), noise: newNoise(c.counts),
		rng: random.Source(cfg.Seed, streamLessons),
	}
}

// share returns how much of training has been planned, from 0 to 1.
func (p *planner) share() float64 {
	unread := float64(p.length) * float64(len(p.kept)-p.next) / float64(max(len(p.kept), 1))
	return (float64(p.read) - unread) / (float64(len(p.tokens)) * float64(p.cfg.Epochs))
}

// fill plans a batch: small enough for the cache, and for one learning rate.
func (p *planner) fill(batch *kernel.Lessons) {
	const mostRows, mostShare = 1 << 17, 0.01
	batch.Rows, batch.Sizes = batch.Rows[:0], batch.Sizes[:0]
	for end := min(p.share()+mostShare, 1); len(batch.Rows) < mostRows && p.share() < end; {
		if p.next == len(p.kept) {
			p.nextDocument()
		}
		for ; p.next < len(p.kept) && len(batch.Rows) < mostRows; p.next++ {
			p.planWord(batch)
		}
	}
}

func (p *planner) nextDocument() {
	rest := p.tokens[p.read%int64(len(p.tokens)):]
	p.kept, p.next = p.kept[:0], 0
	for p.length = 0; rest[p.length] != boundary; p.length++ {
		word := rest[p.length]
		if chance := p.survival[word]; chance == math.MaxUint32 || uint32(p.rng.Uint64()) < chance {
			p.kept = append(p.kept, word)
		}
	}
	p.read += int64(p.length) + 1
}

// planWord has the next word predicted from a window of random width around it.
func (p *planner) planWord(batch *kernel.Lessons) {
	reach := 1 + int(p.rng.Uint64()>>32*uint64(p.cfg.Window)>>32)
	before, after := p.kept[max(p.next-reach, 0):p.next], p.kept[p.next+1:min(p.next+1+reach, len(p.kept))]
	if p.cfg.Architecture == SkipGram {
		for _, side := range [][]int32{before, after} {
			for n := range side {
				p.planLesson(batch, side[n:n+1], nil)
			}
		}
	} else if len(p.kept) > 1 {
		p.planLesson(batch, before, after)
	}
}

func (p *planner) planLesson(batch *kernel.Lessons, before, after []int32) {
	word := p.kept[p.next]
	rows := append(append(append(batch.Rows, before...), after...), word)
	start := len(rows) - 1
	for range p.cfg.Negatives {
		if other := p.noise.draw(p.rng.Uint64()); other != word {
			rows = append(rows, other)
		}
	}
	batch.Rows, batch.Sizes = rows, append(batch.Sizes, int32(len(before)+len(after)), int32(len(rows)-start))
}
