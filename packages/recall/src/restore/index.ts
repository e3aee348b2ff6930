export { findPiece, listPieces, type Piece, type PieceList, type PieceQuery } from './pieces.ts';
