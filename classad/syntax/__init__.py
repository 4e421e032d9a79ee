"""Text to trees and back: `lexer`, `parser`, `nodes`, `unparse`, and the values that `literals` can hold."""
