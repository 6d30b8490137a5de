package io.flatbed.console.access;

import static java.util.Objects.requireNonNullElse;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponse;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponseParser;
import com.nimbusds.openid.connect.sdk.claims.IDTokenClaimsSet;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import io.flatbed.api.problem.FailedException;
import io.flatbed.engine.ConsoleOptions;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;

/** Logging in through an OpenID Connect provider, by the code flow with PKCE. */
public final class OpenId {
  private static final int TIMEOUT_MILLIS = 10_000;

  /** A login that a browser has been sent away for, with the state that it must bring back. */
  public record Begun(URI address, String state) {}

  /** Who has come back, and the page that they wanted. */
  public record Finished(Login.ByProvider login, String next) {}

  private record Pending(Nonce nonce, CodeVerifier verifier, URI callback, String next) {}

  private final Cache<String, Pending> pending =
      CacheBuilder.newBuilder()
          .expireAfterWrite(Duration.ofMinutes(10))
          .maximumSize(10_000)
          .build();

  /** It is asked only when someone logs in, so that the console starts while it is away. */
  private final Cache<String, OIDCProviderMetadata> providers =
      CacheBuilder.newBuilder().expireAfterWrite(Duration.ofMinutes(10)).build();

  public Begun begin(ConsoleOptions.Oidc options, URI callback, String next) {
    State state = new State();
    Pending login = new Pending(new Nonce(), new CodeVerifier(), callback, next);
    Scope scope = Scope.parse(options.scopes());
    scope.add("openid");
    URI address =
        new AuthenticationRequest.Builder(
                ResponseType.CODE, scope, new ClientID(options.clientId()), callback)
            .endpointURI(provider(options).getAuthorizationEndpointURI())
            .state(state)
            .nonce(login.nonce())
            .codeChallenge(login.verifier(), CodeChallengeMethod.S256)
            .build()
            .toURI();
    pending.put(state.getValue(), login);
    return new Begun(address, state.getValue());
  }

  /** Gives nothing if no such login was begun, or it has been finished. */
  public Optional<Finished> finish(ConsoleOptions.Oidc options, String state, String code) {
    Pending login = pending.asMap().remove(state);
    if (login == null || code.isBlank()) {
      return Optional.empty();
    }
    IDTokenClaimsSet claims = claims(options, login, code);
    String name = claims.getStringClaim(options.nameClaim());
    if (name == null || name.isBlank()) {
      throw new FailedException(
          "the identity provider gave no claim "
              + options.nameClaim()
              + "; set console.oidc.name-claim or scopes");
    } else if (options.nameClaim().equals("email")
        && String.valueOf(claims.getClaim("email_verified")).equals("false")) {
      throw new FailedException(
          "the identity provider has not verified your email address; verify it there");
    }
    List<String> groups =
        claims.getClaim(options.groupsClaim()) instanceof String one
            ? List.of(one)
            : requireNonNullElse(claims.getStringListClaim(options.groupsClaim()), List.of());
    return Optional.of(new Finished(new Login.ByProvider(name, groups), login.next()));
  }

  private IDTokenClaimsSet claims(ConsoleOptions.Oidc options, Pending login, String code) {
    OIDCProviderMetadata provider = provider(options);
    ClientID client = new ClientID(options.clientId());
    HTTPRequest request =
        new TokenRequest.Builder(
                provider.getTokenEndpointURI(),
                new ClientSecretBasic(client, new Secret(options.clientSecret().reveal())),
                new AuthorizationCodeGrant(
                    new AuthorizationCode(code), login.callback(), login.verifier()))
            .build()
            .toHTTPRequest();
    request.setConnectTimeout(TIMEOUT_MILLIS);
    request.setReadTimeout(TIMEOUT_MILLIS);
    try {
      TokenResponse response = OIDCTokenResponseParser.parse(request.send());
      if (!(response instanceof OIDCTokenResponse granted)
          || granted.getOIDCTokens().getIDToken() == null) {
        throw new FailedException(
            "the identity provider gave no token; check console.oidc.client-id and client-secret");
      }
      return new IDTokenValidator(
              provider.getIssuer(),
              client,
              JWSAlgorithm.RS256,
              provider.getJWKSetURI().toURL(),
              new DefaultResourceRetriever(TIMEOUT_MILLIS, TIMEOUT_MILLIS))
          .validate(granted.getOIDCTokens().getIDToken(), login.nonce());
    } catch (BadJOSEException | JOSEException e) {
      throw new FailedException(
          "the identity provider's token is not valid here; check console.oidc and this machine's"
              + " clock",
          String.valueOf(e.getMessage()),
          e);
    } catch (IOException | ParseException e) {
      throw away(e);
    }
  }

  private OIDCProviderMetadata provider(ConsoleOptions.Oidc options) {
    try {
      return providers.get(
          options.issuer(),
          () ->
              OIDCProviderMetadata.resolve(
                  new Issuer(options.issuer()), TIMEOUT_MILLIS, TIMEOUT_MILLIS));
    } catch (ExecutionException e) {
      throw away(e);
    }
  }

  private static FailedException away(Exception cause) {
    return new FailedException(
        "the identity provider does not answer as it should; try again, or check"
            + " console.oidc.issuer",
        String.valueOf(cause.getMessage()),
        cause);
  }
}
