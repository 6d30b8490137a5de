package io.flatbed.plugin.s3;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Option;
import io.flatbed.api.Step;
import io.flatbed.api.option.Secret;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.store.RemoteStore;
import io.flatbed.api.store.Store;
import java.net.URI;
import java.net.URL;
import java.time.Duration;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** The options of a connection to a bucket. */
@Step(name = "s3", doc = "Objects in a bucket of S3, or of a store like it.")
public record S3(
    @Option("The bucket: s3://bucket.") String url,
    @Option("The bucket's region. With an endpoint it is us-east-1 by default.")
        @Nullable String region,
    @Option("The address of a store other than AWS: https://host:port.") @Nullable String endpoint,
    @Option("The access key's id.") @Nullable Secret accessKey,
    @Option("The access key's secret.") @Nullable Secret secretKey,
    @Option("The token of a temporary key.") @Nullable Secret sessionToken,
    @Option("In place of a key, the credentials that AWS's tools would find on this machine.")
        @Nullable Credentials credentials,
    @Option(value = "The longest wait for an answer.", byDefault = "60s") Duration timeout)
    implements Store.Connector {
  private static final Pattern URL = Pattern.compile("s3://([\\w.-]{3,255})/?");

  /** Where credentials come from, other than the options. */
  public enum Credentials {
    DEFAULT
  }

  public S3 {
    if (!URL.matcher(url).matches()) {
      throw new IllegalArgumentException("write the url like s3://bucket; folders go in the paths");
    }
    if (endpoint != null && !endpoint.matches("https?://[\\w.:\\[\\]-]+(/[\\w./-]*)?")) {
      throw new IllegalArgumentException("write the endpoint like https://host:9000");
    }
    if (region == null ? endpoint == null : !region.matches("[\\w-]+")) {
      throw new IllegalArgumentException("give the bucket's region, such as eu-north-1");
    }
    if (credentials == null
        ? accessKey == null || secretKey == null
        : accessKey != null || secretKey != null) {
      throw new IllegalArgumentException(
          "give either access-key and secret-key, or credentials: default");
    }
    if (timeout.isZero()) {
      throw new IllegalArgumentException("timeout must be more than 0");
    }
  }

  @Override
  public String address() {
    return "s3://" + bucket() + (endpoint == null ? "" : " at " + endpoint);
  }

  /** The engine does the retrying, since it must know when an answer was lost. */
  @Override
  public RemoteStore connect() {
    S3ClientBuilder client =
        S3Client.builder()
            .httpClientBuilder(
                UrlConnectionHttpClient.builder().connectionTimeout(timeout).socketTimeout(timeout))
            .region(Region.of(requireNonNullElse(region, "us-east-1")))
            .credentialsProvider(provider())
            // Otherwise the SDK may ask the machine's metadata service where it is.
            .defaultsMode(DefaultsMode.LEGACY)
            // Many stores other than AWS refuse the newer checksums.
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
            .serviceConfiguration(
                s3 -> s3.chunkedEncodingEnabled(false).pathStyleAccessEnabled(endpoint != null))
            .overrideConfiguration(
                settings ->
                    settings
                        .retryStrategy(AwsRetryStrategy.doNotRetry())
                        .defaultProfileFile(ProfileFile.aggregator().build()));
    if (endpoint != null) {
      client.endpointOverride(URI.create(endpoint));
    }
    return new Bucket(client.build(), bucket(), timeout);
  }

  private String bucket() {
    return URL.matcher(url).replaceFirst("$1");
  }

  private AwsCredentialsProvider provider() {
    if (accessKey == null || secretKey == null) {
      return surrounding();
    }
    if (accessKey.reveal().isBlank() || secretKey.reveal().isBlank()) {
      throw new FailedException("the key for " + address() + " is empty; set it");
    }
    return StaticCredentialsProvider.create(
        sessionToken == null
            ? AwsBasicCredentials.create(accessKey.reveal(), secretKey.reveal())
            : AwsSessionCredentials.create(
                accessKey.reveal(), secretKey.reveal(), sessionToken.reveal()));
  }

  private AwsCredentialsProvider surrounding() {
    DefaultCredentialsProvider found = DefaultCredentialsProvider.builder().build();
    try {
      found.resolveCredentials();
      return found;
    } catch (SdkException e) {
      found.close();
      throw new FailedException(
          "this machine has no credentials for "
              + address()
              + "; give it a role or a profile, or give the connection a key",
          e);
    }
  }
}
