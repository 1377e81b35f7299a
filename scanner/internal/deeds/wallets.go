package deeds

import "strings"

// isWalletAddress goes by the forms that Ethereum, Bitcoin and Solana use. It checks no checksum, so a
// random key may pass, and it only counts beside a deed that moves money.
func isWalletAddress(text string) bool {
	const base58 = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz"
	if len(text) < 32 || len(text) > 62 {
		return false
	}
	if digits, isHex := strings.CutPrefix(text, "0x"); isHex {
		return len(digits) == 40 && strings.Trim(digits, "0123456789abcdefABCDEF") == "" && strings.Trim(digits, "0") != ""
	}
	if rest, isSegwit := strings.CutPrefix(text, "bc1"); isSegwit {
		return strings.Trim(rest, "023456789acdefghjklmnpqrstuvwxyz") == ""
	}
	return len(text) <= 44 && strings.Trim(text, base58) == "" && strings.ContainsAny(text, base58[:9]) && text != strings.ToLower(text)
}
