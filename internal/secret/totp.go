package secret

import (
	"strings"
	"time"

	"github.com/pquerna/otp"
	"github.com/pquerna/otp/totp"
)

// code returns the one-time code of a seed: base 32 in any grouping, or an otpauth:// address.
func (v *Vault) code(seed string, now time.Time) (string, error) {
	options := totp.ValidateOpts{Period: 30, Digits: otp.DigitsSix}
	if strings.HasPrefix(seed, "otpauth://") {
		key, err := otp.NewKeyFromURL(seed)
		if err != nil {
			return "", err
		}
		seed, options = key.Secret(), totp.ValidateOpts{Period: uint(key.Period()), Digits: key.Digits(), Algorithm: key.Algorithm()}
	}
	seed = strings.NewReplacer(" ", "", "-", "").Replace(seed)
	if seed == "" {
		return "", otp.ErrValidateSecretInvalidBase32
	}
	v.Add(seed)
	return totp.GenerateCodeCustom(seed, now, options)
}
