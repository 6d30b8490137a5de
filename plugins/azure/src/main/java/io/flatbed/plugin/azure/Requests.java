package io.flatbed.plugin.azure;

import static java.net.HttpURLConnection.HTTP_CLIENT_TIMEOUT;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_INTERNAL_ERROR;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;
import static java.util.Objects.requireNonNullElse;

import com.azure.core.exception.ClientAuthenticationException;
import com.azure.storage.blob.models.BlobStorageException;
import io.flatbed.api.Scope;
import io.flatbed.api.problem.FailedException;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.concurrent.TimeoutException;

/** Sends requests, and sorts Azure's errors into last words and passing faults. */
final class Requests {
  private static final int TOO_MANY = 429;

  /** The blob is not as the request required. */
  @SuppressWarnings("serial") // Never serialized.
  static final class ChangedException extends FileSystemException {
    ChangedException() {
      super(null, null, "has been replaced meanwhile; it is tried again on a later run");
    }
  }

  private Requests() {}

  /** The SDK wraps a connection's faults in several kinds of unchecked exception. */
  static <T> T send(Scope.Factory<T> request) throws IOException {
    try {
      return request.make();
    } catch (BlobStorageException e) {
      throw meaning(e);
    } catch (ClientAuthenticationException e) {
      throw new FailedException(
          "this machine has no credentials for Azure; give it an identity, or give the connection a"
              + " key",
          e);
    } catch (RuntimeException e) {
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        if (cause instanceof IOException || cause instanceof TimeoutException) {
          throw cause instanceof FileSystemException local
              ? local
              : new IOException(
                  requireNonNullElse(
                      cause.getMessage(),
                      cause instanceof ConnectException
                          ? "no connection"
                          : cause.getClass().getSimpleName()),
                  e);
        }
      }
      throw e;
    }
  }

  /** Azure's own sentences may repeat a signed request. */
  private static IOException meaning(BlobStorageException error) {
    int status = error.getStatusCode();
    String code = Objects.toString(error.getErrorCode(), "");
    String answer = ("the store answers " + status + " " + code).strip();
    if (status >= HTTP_INTERNAL_ERROR || status == TOO_MANY || status == HTTP_CLIENT_TIMEOUT) {
      return new IOException(answer);
    } else if (status == HTTP_FORBIDDEN || status == HTTP_UNAUTHORIZED) {
      return new AccessDeniedException(
          null, null, answer + "; check the key or signature, and what it may do");
    }
    return switch (code) {
      case "ContainerNotFound" ->
          new FileSystemException(null, null, "there is no such container; check the url");
      case "BlobNotFound", "InvalidBlockList" -> new NoSuchFileException(null);
      case "ConditionNotMet", "BlobAlreadyExists" -> new ChangedException();
      default ->
          status == HTTP_NOT_FOUND
              ? new NoSuchFileException(null)
              : new FileSystemException(null, null, answer);
    };
  }
}
