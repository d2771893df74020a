package fm

import (
	"io"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/internal/svmlight"
)

// Data is a set of rows with their targets.
type Data struct {
	// Features has one observation in each row. Magnitudes may reach 1e30.
	Features mat.Matrix
	// Targets has what each row should predict; see [Task].
	Targets []float64
	// Queries, for [Ranking], has the number of each row's query. Rows are
	// compared only within a query. Nil makes all rows one query.
	Queries []int
}

// ReadData reads libFM's text format, with SVMlight's optional queries and comments:
//
//	target qid:query index:value index:value ... # comment
//
// A feature's index, which must be below 2²⁶, is its column. If columns is zero
// the matrix is as wide as the data need. For validation or test data, pass the
// training data's width: features past it have no parameters, and are left out.
func ReadData(r io.Reader, columns int) (Data, error) {
	return fromTable(svmlight.Read(r, "", columns))
}

// LoadData is [ReadData] for the file at path.
func LoadData(path string, columns int) (Data, error) { return fromTable(svmlight.Load(path, columns)) }

// WriteData writes data in the format of [ReadData]. libFM reads it if Queries is nil.
func WriteData(w io.Writer, data Data) error {
	table, err := svmlight.NewTable("fm", data.Features, 0, data.Targets, data.Queries)
	if err != nil {
		return err
	}
	return svmlight.Write(w, table)
}

func fromTable(t svmlight.Table, err error) (Data, error) {
	if err != nil {
		return Data{}, err
	}
	return Data{t.Features, t.Targets, t.Queries}, nil
}
