package eval_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/group"
	"github.com/svcmine/svcmine/internal/grouptest"
)

type fixedGroups []group.Member

func (f fixedGroups) Members() []group.Member { return f }

func TestClustersScoresOnlyLabelledServices(t *testing.T) {
	members := fixedGroups{{ID: "weather1"}, {ID: "weather2"}, {ID: "music1"}, {ID: "music2", Cluster: group.Unassigned}, {ID: "blank"}}
	s, err := eval.Clusters(t.Context(), members, grouptest.Services(), eval.Config{})
	require.NoError(t, err)
	require.Equal(t, []int{4, 1}, []int{s.Services, s.Unassigned})
	require.InDeltaSlice(t, []float64{0.343711, 0, 0.408248, 0.75, 0.733333}, []float64{s.NMI, s.AdjustedRand, s.FowlkesMallows, s.Purity, s.F}, 1e-6)
	require.Nil(t, s.Silhouette)

	for kind, members := range map[error]fixedGroups{fault.ErrUnknown: {{ID: "other"}}, fault.ErrEmpty: {{ID: "blank"}}} {
		_, err = eval.Clusters(t.Context(), members, grouptest.Services(), eval.Config{})
		require.ErrorIs(t, err, kind)
	}
}

func TestClustersMeasuresTheSilhouetteOfAnEmbedder(t *testing.T) {
	for k, measured := range map[int]bool{1: false, 3: true} {
		model, err := discovery.Cluster(t.Context(), grouptest.Services(), discovery.ClusterConfig{K: k})
		require.NoError(t, err)
		s, err := eval.Clusters(t.Context(), model, grouptest.Services(), eval.Config{})
		require.NoError(t, err)
		require.Equal(t, measured, s.Silhouette != nil && *s.Silhouette > 0.3)
	}
}

func readLabels(t *testing.T, content string) (labels map[string]string, warnings []error, err error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "labels.txt")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	var cat *catalog.Catalog
	if cat, warnings, err = eval.WithLabels(grouptest.Services(), path, ""); err != nil {
		return nil, nil, err
	}
	labels = map[string]string{}
	for _, s := range cat.Services() {
		labels[s.ID] = s.Category
	}
	return labels, warnings, nil
}

func TestLabelsAsPeopleSaveThem(t *testing.T) {
	for _, content := range []string{
		"weather1\tSky\nweather2\tSky\nmusic1\tFine art\n",
		"\ufeffService ID;Category\r\nweather1;Sky\r\n\r\nWeather2; sky \r\nmusic1;\"Fine art\"\r\nmusic1;Fine art",
		"label,note,id\nSky,,weather1\nＳｋｙ.,x,weather2\nFine art,,music1\n",
		`[{"id":"weather1","label":"Sky"},{"id":"weather2","label":"Sky"},{"id":"music1","label":"Fine art"}]`,
	} {
		labels, warnings, err := readLabels(t, content)
		require.NoError(t, err, content)
		require.Empty(t, warnings, content)
		require.Equal(t, map[string]string{"weather1": "Sky", "weather2": "Sky", "music1": "Fine art"}, labels, content)
	}
}

func TestBadLabelsAreNamed(t *testing.T) {
	_, warnings, err := readLabels(t, "id,label\nweather1,Sky\ngone,Sky\nmusic1,\n")
	require.NoError(t, err)
	require.Len(t, warnings, 2)
	require.ErrorContains(t, warnings[0], "labels.txt:3")
	for content, message := range map[string]string{
		"id,label\nmusic1,Art\nmusic1,Sky\n": `labelled both "Art" and "Sky"`,
		"id,name,size\nmusic1,Song,1\n":      "need the columns id and label",
		"id,label\ngone,Sky\n":               "no row labels a service",
		"id,label\n":                         "labels.txt",
	} {
		_, _, err := readLabels(t, content)
		require.ErrorContains(t, err, message)
	}
}
