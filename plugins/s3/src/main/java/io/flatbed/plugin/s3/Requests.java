package io.flatbed.plugin.s3;

import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_INTERNAL_ERROR;
import static java.net.HttpURLConnection.HTTP_MULT_CHOICE;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_NOT_IMPLEMENTED;
import static java.net.HttpURLConnection.HTTP_PRECON_FAILED;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;

import io.flatbed.api.Scope;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Optional;
import java.util.Set;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Sends requests, and sorts S3's errors into last words and passing faults. */
final class Requests {
  private static final int TOO_MANY = 429;
  private static final Set<String> PASSING = Set.of("RequestTimeout", "SlowDown", "IncompleteBody");

  /** The object is not as the request required. */
  @SuppressWarnings("serial") // Never serialized.
  static final class ChangedException extends FileSystemException {
    ChangedException() {
      super(null, null, "has been replaced meanwhile; it is tried again on a later run");
    }
  }

  private Requests() {}

  static String keyOf(String path) {
    return path.substring(1);
  }

  static <T> T send(Scope.Factory<T> request) throws IOException {
    try {
      return request.make();
    } catch (S3Exception e) {
      throw meaning(e);
    } catch (SdkException | UncheckedIOException e) {
      Throwable cause = e;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      throw cause instanceof FileSystemException local
          ? local
          : new IOException(
              cause instanceof UnknownHostException ? "unknown host" : cause.getMessage(), e);
    }
  }

  /** S3's own sentences may repeat a key's id, or a signed request. */
  private static IOException meaning(S3Exception error) {
    int status = error.statusCode();
    String code =
        Optional.ofNullable(error.awsErrorDetails()).map(AwsErrorDetails::errorCode).orElse("");
    String answer = ("the store answers " + status + " " + code).strip();
    if ((status >= HTTP_INTERNAL_ERROR && status != HTTP_NOT_IMPLEMENTED)
        || status < HTTP_MULT_CHOICE
        || status == TOO_MANY
        || PASSING.contains(code)) {
      return new IOException(answer);
    }
    return switch (status) {
      case HTTP_NOT_FOUND ->
          code.equals("NoSuchBucket")
              ? new FileSystemException(null, null, "there is no such bucket; check the url")
              : new NoSuchFileException(null, null, code);
      case HTTP_FORBIDDEN, HTTP_UNAUTHORIZED ->
          new AccessDeniedException(null, null, answer + "; check the key, and what it may do");
      case HTTP_PRECON_FAILED -> new ChangedException();
      case HTTP_CONFLICT -> new FileAlreadyExistsException(null, null, answer);
      default ->
          new FileSystemException(null, null, answer + "; check the region and the endpoint");
    };
  }
}
