package io.flatbed.plugin.azure;

import static java.util.Objects.requireNonNullElse;

import com.azure.core.http.HttpClient;
import com.azure.core.http.jdk.httpclient.JdkHttpClientBuilder;
import com.azure.core.util.SharedExecutorService;
import com.azure.identity.DefaultAzureCredentialBuilder;
import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.common.StorageSharedKeyCredential;
import com.azure.storage.common.policy.RequestRetryOptions;
import com.azure.storage.common.policy.RetryPolicyType;
import io.flatbed.api.Option;
import io.flatbed.api.Step;
import io.flatbed.api.option.Secret;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.store.RemoteStore;
import io.flatbed.api.store.Store;
import java.net.URL;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options of a connection to a container. */
@Step(name = "azure", doc = "Blobs in a container of Azure Storage.")
public record Azure(
    @Option("The container: azure://account/container.") String url,
    @Option("The account's address, if it is not https://ACCOUNT.blob.core.windows.net.")
        @Nullable String endpoint,
    @Option("The account's key.") @Nullable Secret accountKey,
    @Option("In place of a key, a shared access signature.") @Nullable Secret sas,
    @Option("In place of either, the credentials that Azure's tools would find on this machine.")
        @Nullable Credentials credentials,
    @Option(value = "The longest wait for an answer.", byDefault = "60s") Duration timeout)
    implements Store.Connector {
  static {
    // The SDK's own threads end as the process is asked to, before a delivery has had time to.
    SharedExecutorService.getInstance()
        .setExecutorService(
            Executors.newScheduledThreadPool(
                8,
                work -> {
                  Thread thread = new Thread(work, "flatbed-azure");
                  thread.setDaemon(true);
                  return thread;
                }));
  }

  private static final Pattern URL =
      Pattern.compile("azure://([a-z0-9]{3,24})/([a-z0-9$-]{3,63})/?");

  /** Where credentials come from, other than the options. */
  public enum Credentials {
    DEFAULT
  }

  public Azure {
    if (!URL.matcher(url).matches()) {
      throw new IllegalArgumentException(
          "write the url like azure://account/container; folders go in the paths");
    }
    if (endpoint != null && !endpoint.matches("https?://[\\w.:\\[\\]-]+(/[\\w./-]*)?")) {
      throw new IllegalArgumentException(
          "write the endpoint like https://host; a signature goes in sas");
    }
    if (Stream.of(accountKey, sas, credentials).filter(Objects::nonNull).count() != 1) {
      throw new IllegalArgumentException("give one of account-key, sas and credentials: default");
    }
    if (timeout.isZero()) {
      throw new IllegalArgumentException("timeout must be more than 0");
    }
  }

  @Override
  public String address() {
    return "azure://" + part("$1/$2") + (endpoint == null ? "" : " at " + endpoint);
  }

  /** The engine does the retrying, since it must know when an answer was lost. */
  @Override
  public RemoteStore connect() {

    HttpClient http =
        new JdkHttpClientBuilder()
            .connectionTimeout(timeout)
            .writeTimeout(timeout)
            .responseTimeout(timeout)
            .readTimeout(timeout)
            .build();
    BlobServiceClientBuilder client =
        new BlobServiceClientBuilder()
            .endpoint(requireNonNullElse(endpoint, part("https://$1.blob.core.windows.net")))
            .httpClient(http)
            .retryOptions(
                new RequestRetryOptions(
                    RetryPolicyType.FIXED, 1, (Duration) null, null, null, null));
    if (accountKey != null) {
      if (!accountKey.reveal().matches("([A-Za-z0-9+/]{4})*[A-Za-z0-9+/]{2}[A-Za-z0-9+/=]{2}")) {
        throw new FailedException(
            "the account-key for "
                + address()
                + " is not a key; copy it again from the account's access keys");
      }
      client.credential(new StorageSharedKeyCredential(part("$1"), accountKey.reveal()));
    } else if (sas != null) {
      if (!sas.reveal().matches("(?!http)\\S*sig=\\S+")) {
        throw new FailedException(
            "the sas for " + address() + " is not a signature; give what follows the ? in its URL");
      }
      client.sasToken(sas.reveal());
    } else {
      client.credential(new DefaultAzureCredentialBuilder().httpClient(http).build());
    }
    return new Container(client.buildClient().getBlobContainerClient(part("$2")));
  }

  private String part(String groups) {
    return URL.matcher(url).replaceFirst(groups);
  }
}
