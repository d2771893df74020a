// Package text turns descriptions and identifiers into terms, and terms into matrices.
//
// A word is a lower-cased piece of text, as [Words] finds it. A term is what is
// indexed: a word that is not a stop word, stemmed and without accents. An
// [Analyzer] goes from text to terms; a [Model] is a vocabulary fitted to a
// corpus, which gives count and TF-IDF matrices and shows each term as a real word.
package text
